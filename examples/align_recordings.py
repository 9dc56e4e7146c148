"""Aligns two performances of one tune by their chroma features, and plots the result.

python3 align_recordings.py [PICTURE]    needs matplotlib; the default is alignment.png

Both recordings are synthesised here, so the true start of each note is known.
"""

import sys

import numpy as np
import numpy.typing as npt
from matplotlib.figure import Figure

import gridpath

Reals = npt.NDArray[np.float64]
RATE, WINDOW, HOP = 8000, 1024, 160  # in samples
TUNE = [0, 4, 7, 12, 11, 7, 9, 5, 2, 7, 4, 0, 2, 5, 11, 12]  # in semitones above C5
C5 = 523.25  # in hertz


def perform(durations: Reals, overtone: float, rng: np.random.Generator) -> Reals:
    notes = []
    for pitch, duration in zip(TUNE, durations):
        time = np.arange(int(duration * RATE)) / RATE
        phase = 2 * np.pi * C5 * 2 ** (pitch / 12) * time
        notes.append((np.sin(phase) + overtone * np.sin(3 * phase)) * np.exp(-time))
    sound: Reals = np.concatenate(notes)
    return sound + rng.normal(0, 0.1, len(sound))


def chroma(sound: Reals) -> Reals:
    """The energy of each of the 12 pitch classes, with time last, as librosa would give it."""
    windows = np.lib.stride_tricks.sliding_window_view(np.pad(sound, WINDOW // 2), WINDOW)[::HOP]
    energy = abs(np.fft.rfft(windows * np.hanning(WINDOW))[:, 1:]) ** 2
    classes = np.round(12 * np.log2(np.fft.rfftfreq(WINDOW, 1 / RATE)[1:] / C5)) % 12
    return np.array([energy[:, classes == each].sum(axis=1) for each in range(12)])


def plot(first: Reals, second: Reals, warping: Reals, starts: Reals) -> Figure:
    figure = Figure(figsize=(8, 7), layout="constrained")
    (left, middle), (corner, below) = figure.subplots(
        2, 2, sharex="col", sharey="row", width_ratios=[1, 5], height_ratios=[5, 1]
    )
    first_end, second_end = warping[-1]
    style = {"origin": "lower", "aspect": "auto", "cmap": "Greys"}
    left.imshow(first.T, extent=(0, 12, 0, first_end), **style)
    below.imshow(second, extent=(0, second_end, 0, 12), **style)
    middle.plot(warping[:, 1], warping[:, 0], label="the path")
    middle.plot(starts[:, 1], starts[:, 0], "o", label="true starts of notes")
    middle.legend()
    left.set_ylabel("steady performance (s)")
    below.set_xlabel("free performance (s)")
    corner.set_axis_off()
    return figure


def main() -> None:
    rng = np.random.default_rng(1)
    steady, free = np.full(len(TUNE), 0.4), rng.uniform(0.2, 0.9, len(TUNE))
    first, second = chroma(perform(steady, 0.1, rng)), chroma(perform(free, 0.5, rng))

    # The cosine ignores loudness, and the band of 100 frames allows two more seconds of drift.
    total, path = gridpath.dtw_path(first, second, metric="cosine", band=100, time_axis=-1)

    warping = path * (HOP / RATE)
    starts = np.column_stack([steady, free]).cumsum(axis=0)[:-1]
    found = np.interp(starts[:, 0], warping[:, 0], warping[:, 1])
    print(f"mean distance along the path: {total / len(path):.3f}")
    print(f"worst error in a note's start: {1000 * abs(found - starts[:, 1]).max():.0f} ms")
    picture = sys.argv[1] if len(sys.argv) > 1 else "alignment.png"
    plot(first, second, warping, starts).savefig(picture)
    print(f"wrote {picture}")


if __name__ == "__main__":
    main()
