#include "core/modelling/row_index.h"

namespace zl {

RowIndex::RowIndex(SharedRelation relation) : relation_(std::move(relation)) {
  const Dataset& dataset = relation_->dataset();
  std::vector<std::optional<Fingerprint>> keys(dataset.keyCount());
  forEachPiece(keys.size(), keysPerPiece, [&](Piece piece) {
    ByteSink text;
    for (std::size_t key = piece.begin; key < piece.end; ++key) {
      if (key + 16 < piece.end) prefetchRecord(dataset.keys[key + 16]);
      text.clear();
      appendColumns(text, dataset.keys[key]->image(), dataset.schema.key);
      if (!dataset.schema.lacksKey(dataset.keys[key]->image())) keys[key] = Fingerprint::of(text.view());
    }
  });
  ranges_.reserve(keys.size());
  for (std::size_t key = 0; const std::optional<Fingerprint>& print : keys) {
    if (key + 16 < keys.size()) ranges_.prefetch(keys[key + 16].value_or(Fingerprint{}));
    const auto begin = static_cast<std::uint32_t>(relation_->firstRowOf(key));
    const auto end = static_cast<std::uint32_t>(relation_->firstRowOf(++key));
    if (print) ranges_.emplace(*print, Range{begin, end});
  }
}

}  // namespace zl
