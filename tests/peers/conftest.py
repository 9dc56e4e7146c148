import os

# The peers' loops give the same answers uncompiled, and on these small inputs they end long before
# numba would have compiled them.
os.environ.setdefault("NUMBA_DISABLE_JIT", "1")
