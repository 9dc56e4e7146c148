#!/usr/bin/env bats
# Padded batches, CTC, and results that are tensors.
load common

export PYTHONDONTWRITEBYTECODE=1

@test "each example's usual fault is found, and its fix passes" {
    for example in monotonic_alignment ctc_aligner; do
        run -1 gridpath check "$ROOT/examples/$example.py" --time 0.5 --json v.json
        verdicts_are "mended passed, usual failed"
        faults_are wrong-path
        [[ $example == ctc* ]] || shows "right when it comes alone" "of a batch with the size"
        [[ $example != ctc* ]] || shows "its labelling: 1 1 1" "a best labelling: 1 0 1"
        run -1 replay "$output"
    done
}

# bats test_tags=slow
@test "the faults of batches and of CTC are found and shrunk, and right kernels pass" {
    run -1 gridpath check "$PLANTED/speech.py" --time 1 --json v.json
    verdicts_are "ends_in_blank failed, first_length failed, reads_padding failed, skips_equal failed, \
sorted_order failed, sound_batch passed, sound_ctc passed, sound_ctc_batch passed, worst_on_tie failed"
    for finding in gridpath-findings/*.in; do
        (($(wc -w <"$finding") <= 24))
    done
    json_gives "1 2 2" 'map(.batch.items // empty) | sort | join(" ")' gridpath-findings/*.json
    run -1 gridpath fuzz "$PLANTED/speech.py" --kernel sorted_order sound_ctc_batch --time 1 --out fuzzed --json v.json
    verdicts_are "sorted_order failed, sound_ctc_batch passed"
}

# bats test_tags=slow
@test "right kernels in torch pass, with tensors for their results" {
    [[ ${PEERS_PYTHON-} ]] || skip "set PEERS_PYTHON to a Python with the peers that .ci/run installs"
    PYTHON=$PEERS_PYTHON run -0 gridpath check "$PLANTED/torch_speech.py" --time 1 --json v.json
    verdicts_are "forced passed, monotonic passed"
}

write_batched() { # STATEMENT
    cat >mine.py <<EOF
import gridpath
import numpy as np

def finish(totals, inputs):
    assert len(inputs) == 4 and len(inputs[2]) == len(totals) + DROPS
    return totals

DROPS = 0

@gridpath.kernel("dtw", metric="cityblock", max_dims=3, max_side=30, batch=True, finish=finish)
def mine(xs, ys, x_lengths, y_lengths):
    global DROPS
    assert x_lengths.dtype == y_lengths.dtype == np.int32
    totals = [gridpath.dtw(x[:m], y[:n], metric="cityblock", time_axis=0)
              for x, y, m, n in zip(xs, ys, x_lengths, y_lengths)]
    $1
    return totals
EOF
}

@test "a batch of series needs an answer for each item" {
    write_batched pass
    run -0 gridpath check mine.py --time 0.3
    write_batched "totals, DROPS = totals[:2], len(totals[2:])"
    run -1 gridpath check mine.py --time 0.3
    shows "needs an answer for each"
    write_batched "totals = [totals[i % 32] for i in range(len(totals))]"
    run -1 gridpath check mine.py --time 2 --out large --json v.json
    faults_are wrong-answer
}

@test "labels that are equal in their low bytes are told apart" {
    gridpath new ctc mine.c
    sed -i 's|labels\[s / 2\] != labels\[s / 2 - 1\]|(uint8_t)(labels[s / 2] - labels[s / 2 - 1])|' mine.c
    run -1 gridpath check mine.c --json v.json
    faults_are wrong-answer
}

@test "timed batches hold different inputs of the full size" {
    write_batched 'if xs.shape[:2] == (11, 29): print(len({x.tobytes() for x in xs}), set(x_lengths.tolist()), file=open("seen", "a"))'
    run -0 when_idle bench mine.py --size 29x29 --divergence unrelated --batch 11 --json out.json
    [[ $(sort -u seen) == "11 {29}" ]]
    json_gives true '[.[0].benchmarks[].run_name | endswith("/batch-11")] | all' out.json
    run -0 when_idle compare mine.py mine.py --size 9x9 --divergence unrelated --time 0.5 --threshold 100
    shows /batch-8
    run -2 gridpath bench maze --batch 3
    shows batch=True
}

@test "ctc can be generated, solved and timed" {
    printf '0,-1,-9\n-2,0,-9\n-1,-3,-2\n-4,-5,0\n' >scores.csv
    echo 1 2 >labels
    run -0 gridpath solve ctc --pair scores.csv labels --path
    [[ $output == $'-1\n0 1 0 2' ]]
    echo 1 1 1 >labels
    run -2 gridpath solve ctc --pair scores.csv labels
    shows "too few frames"
    echo 1 0 >labels
    run -2 gridpath solve ctc --pair scores.csv labels
    shows "label 2 is 0"
    gridpath new ctc mine.c
    gridpath gen ctc --size 50x9 --dims 5 >input
    run -0 gridpath check mine.c --input input
    run -0 when_idle bench mine.c --size 50x9
    shows "ctc 50x9" 32-classes "the reference (baseline)"
    run -2 gridpath bench mine.c --size 9x50
    shows "no path"
}
