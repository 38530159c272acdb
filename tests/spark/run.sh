#!/usr/bin/env bash
# Runs the warehouse scripts on a local Spark, and compares each table with the engine's. It takes some minutes.
# Arguments pick cases by name. Needs the built command line, and micromamba on PATH.
set -euo pipefail
cd "$(dirname "$0")/../.."

prefix=${SPARK_PREFIX:-$PWD/build/spark}
[[ -x $prefix/bin/spark-sql ]] ||
  micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge python=3.12 pyspark=4 openjdk=17
export JAVA_HOME=$prefix/lib/jvm PATH=$prefix/bin:$PATH SPARK_LOCAL_IP=127.0.0.1 SPARK_LOCAL_HOSTNAME=localhost LC_ALL=C.UTF-8
exec python -B tests/spark/cases.py "$PWD/build/bin/zipperlab-cli" "$@"
