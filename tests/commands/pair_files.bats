#!/usr/bin/env bats
# Pairs of series in `solve` and `gen`.
load common

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    printf '0\n1\n3\n' >x
    printf '0\n2\n3\n5\n' >y
}

refused() { # TEXT ARGUMENT...
    run -2 gridpath solve dtw "${@:2}"
    shows "$1"
}

@test "solve gives a pair's total, path and table" {
    run -0 --separate-stderr gridpath solve dtw --pair x y --band 0 --path --table
    diff - <(echo "$output") <<'END'
5
(1,1) (2,2) (3,3) (3,4)
x: 0 1 3
y: 0 2 3 5
[ 0]  4 ( 9)(25)
( 1)[ 1]  4 (16)
( 9)( 1)[ 0][ 4]
0 4 - -
- 1 5 -
- - 1 5
END
    [[ $(gridpath solve --pair x - dtw --metric cityblock <y) == 3 ]]
    [[ $(gridpath solve maze --pair x y) == 58 ]]
    [[ $(gridpath solve goldmine --min --metric euclidean <<<$'1 2 2\n0 0\n3 4\n6,8') == 15 ]]
    [[ $(gridpath solve dtw --metric cosine <<<$'1 1 2\n2 0\n0 7') == 1 ]]
}

@test "a series is read as people save it" {
    for text in '0 1 3' '0,1,3' '[0, 1, 3]' $'level\r\n0\r\n1.0\r\n3e0\r\n' $',level\n0,0\n1,1\n2,3'; do
        echo "$text" >saved
        [[ $(gridpath solve dtw --pair saved y) == 5 ]]
    done
    echo '0 1 3' >row
    echo '1 1 1' >other
    [[ $(gridpath solve dtw --pair row other --dims 3 --metric cityblock --table) == $'3\n3' ]]
    "$PYTHON" -c 'import numpy as np
np.save("a", np.float32([0.1])); np.save("b", np.zeros((1, 1), "f4")); np.save("c", [2**40])
np.save("cube", np.zeros((2, 2, 2)))'
    [[ $(gridpath solve dtw --pair a.npy b.npy --metric cityblock) == 0.1 ]]
    [[ $(gridpath solve dtw --pair b.npy c.npy --metric cityblock) == 1099511627776 ]]
    refused 'y (cube.npy): the array' --pair x cube.npy
    refused 'give two of them after --pair' --dims 1 a.npy
}

@test "a bad series is named, with the place" {
    : >empty
    refused 'y (empty): line 1: the file ends without a frame' --pair x empty
    refused 'x (standard input): line 2: the row is short' --pair - y <<<$'1 2\n3'
    refused 'x has 2 frames of 2, and y has 4 of 1' --pair - y <<<$'1 2\n3 4'
    refused 'give --dims 3' --pair x - <<<$'1 2 3\n3 4 5'
    refused 'frame 2, value 1 is NaN' --pair - y <<<$'1 2\nnan 4'
    lacks padding
    refused 'frame 3 is NaN, up to the series'"'"' end; trim the padding' --pair x - <<<'1 2 nan nan'
    refused 'y: frame 1 is infinite' --dims 1 <<<$'1 1 1\n0\ninf'
    [[ $(gridpath solve dtw --metric cosine <<<$'1 1 1\n1e200\n-1e-200') == 2 ]]
    refused 'overflows f64' --dims 1 <<<$'1 1 1\n1e200\n1'
}

@test "a bad pair's file or option is named" {
    refused 'unknown metric "l2"; choose one of sqeuclidean' --pair x y --metric l2
    refused 'exactly two files' --pair x
    refused 'exactly two files' --pair x y y
    refused 'only one of its series' --pair - -
    refused 'a frame has 1 value, but --dims is 2' --pair x y --dims 2
    refused 'f32 or f64' --pair x y --type u8
    refused '--format is for a file of cells' --pair x y --format matrix
    refused 'the length of y is 0' --dims 1 <<<'1 0 1'
    refused 'past the limits' --dims 1 <<<'40000 40000 1'
    refused 'past the limit of 65536' --metric cosine <<<'1 1 70000'
    refused 'line 3: frame 1 of y has fewer values' --dims 2 <<<$'1 1 2\n1 2\n3'
    refused '2 frames of y promised, 1 found' --dims 1 <<<$'1 2 1\n1\n3'
    refused 'line 4: data after the pair' --dims 1 <<<$'1 1 1\n1\n3\n4'
    seq 40000 >long
    refused '40000 frames against 40000 are past the limits' --pair long long
}

@test "gen writes a pair that solve reads, whatever the problem's layout" {
    gridpath gen goldmine --size 5x7 --dims 3 >pair
    [[ $(head -1 pair) == '5 7 3' && $(wc -l <pair) == 13 ]]
    gridpath gen dtw --size 5x7 --dims 3 | cmp - pair
    sed -n 2,6p pair >x
    sed -n 7,13p pair >y
    [[ $(gridpath solve goldmine --dims 3 pair) == "$(gridpath solve goldmine --pair x y)" ]]
    [[ $(gridpath gen dtw --size 1x2 --metric cosine --pattern lowest) == $'1 2 1\n1\n1\n1' ]]
    run -2 gridpath gen goldmine --size 2x2 3x3 --dims 1
    shows "holds one grid"
}

@test "series as people save them are read right, or refused with the option that settles it" {
    cd "$FIXTURES/series_files"
    gives_zero() {
        [[ $(gridpath solve dtw --pair "$@") == 0 ]]
    }
    refused --columns --pair seconds.csv later.csv
    gives_zero seconds.csv later.csv --columns value
    gives_zero seconds.csv plain.txt --columns 2
    refused "does not match" --pair plain.txt plain.txt --columns value
    gives_zero dates.csv plain.txt
    refused --header --pair pandas-frame.csv plain2.csv
    refused --header --pair pandas-series.csv plain.txt
    gives_zero pandas-frame.csv - --header yes <ax-ay.csv
    refused "line 3 has no values" --pair gap.csv plain2.csv
    refused '"ax,ay" and "ay,ax"' --pair ax-ay.csv ay-ax.csv
    gives_zero ax-ay.csv ay-ax.csv --columns ax,ay
    refused "one name is over two fields" --pair decimal-commas.csv decimal-commas.csv
    gives_zero decimal-commas.csv plain.txt --decimal comma
    gives_zero list.txt plain.txt
    refused 'line 1: cell 1, "<5", is not a number' --pair damaged-first.txt plain.txt
    refused 'line 1: cell 1, "about"' --pair - plain.txt <<<$'about 5\n6\n7.5\n9'
    refused "looks like a time" --pair - plain2.csv <<<$'0 5\n0.5 6\n1 7.5\n1.5 9'
    gives_zero - plain.txt <<<$',0\n0,5.0\n1,6.0\n2,7.5\n3,9.0'
}

@test "a pair's file is not added up as a grid" {
    for dims in 1 2 3 4 700; do
        gridpath gen dtw --size 4x6 --dims "$dims" >pair
        refused --dims pair
    done
}

@test "two wide arrays of one shape need --time-axis" {
    "$PYTHON" -c 'import numpy as np
for name, value in ("a", 0), ("b", 1):
    np.save(name, np.full((12, 300), value)); np.savetxt(name + ".txt", np.full((12, 300), value), "%d")
np.save("ramp", [[0, 1, 3], [7, 7, 7]]); np.save("longer", [[0, 2, 3, 5], [7, 7, 7, 7]])'
    refused "which axis is time" --pair a.npy b.npy
    refused "which axis is time" --pair a.txt b.txt
    run -0 gridpath solve dtw --pair a.npy b.txt --time-axis -1
    shows "300 frames of x and 300 of y, with 12 values" 3600
    run -0 gridpath solve dtw --pair a.npy b.npy --time-axis 0
    shows "12 frames of x and 12 of y, with 300 values"
    refused --time-axis --pair ramp.npy longer.npy
    [[ $(gridpath solve dtw --pair ramp.npy longer.npy --time-axis -1) == 5 ]]
    [[ $(gridpath solve dtw --pair x y --time-axis -1) == 5 ]]
    refused "needs --pair" --time-axis 0 x
}

@test "float32 series are solved in float32 only up to 32,768 frames in all" {
    "$PYTHON" -c 'import numpy as np
np.save("tenth", np.float32([0.1])); np.save("half", np.float16([0.5]))
np.save("short", np.zeros(32767, "f4")); np.save("long", np.zeros(32768, "f4"))'
    run -0 gridpath solve dtw --pair short.npy tenth.npy
    shows "as f32"
    run -0 gridpath solve dtw --pair long.npy tenth.npy --metric cityblock
    shows "as f64" 3276.80004882812
    run -0 gridpath solve dtw --pair long.npy tenth.npy --type f32
    shows "as f32"
    run -0 gridpath solve dtw --pair half.npy half.npy
    shows "as f64"
}
