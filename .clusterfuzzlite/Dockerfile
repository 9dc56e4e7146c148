FROM gcr.io/oss-fuzz-base/base-builder
COPY . $SRC/gridpath
COPY .clusterfuzzlite/build.sh $SRC/
WORKDIR $SRC/gridpath
