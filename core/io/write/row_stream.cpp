#include "core/io/write/row_stream.h"

#include <numeric>

#include "core/base/error.h"
#include "core/base/words.h"

namespace zl {

std::size_t countRows(const RowStream& rows, Progress& progress) {
  const auto counts = mapPieces<std::size_t>(rows.units, 1 << 13, [&](Piece units, std::size_t& count) {
    progress.stopIfCancelled();
    count = rows.render(units, nullptr);
  });
  return std::accumulate(counts.begin(), counts.end(), std::size_t{0});
}

void RenderedRows::render(const RowStream& stream, Piece units) {
  lines_.clear();
  count_ = stream.render(units, &lines_);
  width_ = stream.columns.size();
}

void RenderedRows::split() {
  lines_.pad(scanPadding);
  scan(lines_.view(), {}, index_);
}

std::size_t pumpRows(const RowStream& rows, Progress& progress, const TakeRows& prepare, const TakeRows& consume) {
  struct alignas(64) Slot {
    Piece units;
    RenderedRows rows;
  };
  // Pieces are sized by the last one's bytes: small ones waste system calls, and large ones leave the cache.
  constexpr std::size_t bytesPerPiece = std::size_t{384} * 1024;
  std::atomic<std::size_t> unitsPerPiece = 256;
  std::vector<Slot> slots(pipelineSlots());
  std::size_t next = 0;
  std::size_t written = 0;
  runPipeline(
      [&](std::size_t slot) {
        progress.report(next, rows.units);
        slots[slot].units = {0, next, std::min(rows.units, next + unitsPerPiece)};
        return std::exchange(next, slots[slot].units.end) < rows.units;
      },
      [&](std::size_t slot) {
        slots[slot].rows.render(rows, slots[slot].units);
        if (slots[slot].rows.count() > 0) prepare(slots[slot].rows, slot);
      },
      [&](std::size_t slot) {
        auto& [units, rendered] = slots[slot];
        if (rendered.count() > 0) consume(rendered, slot);
        written += rendered.count();
        unitsPerPiece = std::clamp<std::size_t>(
            (units.end - units.begin) * bytesPerPiece / (rendered.lines().size() + 1), 16, 8192);
      });
  return written;
}

void refuseValue(const QString& path, std::string_view column, std::string_view value, const QString& why) {
  throw UserError(path, 0, say("nothing was written, because %1 in column %2 %3", cited(value), column, why));
}

}  // namespace zl
