#!/usr/bin/env bash
# Times the fact lookup and the flatten beside DuckDB, on a million products and ten million facts that it writes into
# FOLDER. It fails if the results differ or DuckDB is faster. Needs DuckDB's command line on PATH.
set -euo pipefail
cli=$(realpath "$(dirname "$0")/../../build/bin/zipperlab-cli")
mkdir -p "${1:?usage: model_bench.sh FOLDER}"
cd "$1"

# Each id has one to `most` versions, spread over 300 days.
versions() {
  echo "SELECT id, n, DATE '2019-01-01' + (CASE n WHEN 0 THEN 0 ELSE n * (300 // $2) + hash(id, n) % (300 // $2) END)::INT AS start_date
        FROM range(1, $1 + 1) a(id), range($2) b(n) WHERE n <= hash(id) % $2"
}
end_date="coalesce(lead(start_date) OVER (PARTITION BY id ORDER BY n), DATE '9999-12-31') AS end_date"
[[ -f sales.csv ]] || duckdb -c "
  COPY (SELECT id AS product_id, 'product ' || id || '-' || n AS name, 1 + hash(id, n, 1) % 5000 AS category_id,
               (hash(id, n, 2) % 100000 / 100)::DECIMAL(9, 2) AS price, start_date, $end_date
        FROM ($(versions 1000000 5)) ORDER BY hash(id, n, 3)) TO 'products.csv';
  COPY (SELECT id AS category_id, 'category ' || id || '-' || n AS category, start_date, $end_date
        FROM ($(versions 5000 4))) TO 'categories.csv';
  COPY (SELECT i AS sale_id, 1 + hash(i) % 1010000 AS product_id, DATE '2019-01-01' + (hash(i, 1) % 330)::INT AS sold_on,
               (hash(i, 2) % 100000 / 100)::DECIMAL(9, 2) AS amount FROM range(10000000) a(i)) TO 'sales.csv'"

best_of_three() {
  for _ in 1 2 3; do
    rm -f "$1"
    start=$(date +%s%N)
    "${@:2}" 2>/dev/null
    echo $((($(date +%s%N) - start) / 1000000))
  done | sort -n | head -1
}
rows_of() { duckdb -noheader -list -c "SELECT count(*), sum(hash(t)) FROM read_csv('$1', all_varchar = true) t"; }

holds=true
race() {
  ours=$(best_of_three ours.csv "$cli" "${@:3}" -o ours.csv)
  theirs=$(best_of_three theirs.csv duckdb -c "SET preserve_insertion_order = false; COPY ($2) TO 'theirs.csv'")
  echo "$1: ZipperLab $ours ms, DuckDB $theirs ms"
  [[ $(rows_of ours.csv) == "$(rows_of theirs.csv)" ]] || { echo "  The results differ." && holds=false; }
  ((ours < theirs)) || holds=false
}

# DuckDB is given the keys. ZipperLab works them out again from its registry.
"$cli" keys --table products.csv --key product_id --special none -o keyed.csv
lookup=(keys --table products.csv --facts sales.csv --fact-key product_id --fact-date sold_on)
race "Fact lookup, ASOF join" "SELECT s.*, coalesce(p.sk, 0) AS sk FROM read_csv('sales.csv', types = {amount: 'VARCHAR'}) s ASOF LEFT JOIN 'keyed.csv' p
  ON s.product_id = p.product_id AND s.sold_on >= p.start_date" "${lookup[@]}"
race "Fact lookup, range join" "SELECT s.*, coalesce(p.sk, 0) AS sk FROM read_csv('sales.csv', types = {amount: 'VARCHAR'}) s LEFT JOIN 'keyed.csv' p
  ON s.product_id = p.product_id AND s.sold_on >= p.start_date AND s.sold_on < p.end_date" "${lookup[@]}"
race "Flatten, range join" "SELECT p.product_id, name, p.category_id, price, category, greatest(p.start_date, c.start_date) AS start_date,
  least(p.end_date, c.end_date) AS end_date FROM read_csv('products.csv', types = {price: 'VARCHAR'}) p JOIN 'categories.csv' c
  ON p.category_id = c.category_id AND p.start_date < c.end_date AND c.start_date < p.end_date" \
  flatten --table products.csv --join category_id=categories.csv
$holds
