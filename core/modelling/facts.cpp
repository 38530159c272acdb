#include "core/modelling/facts.h"

#include <QFileInfo>
#include <algorithm>

#include "core/base/error.h"
#include "core/base/words.h"
#include "core/io/read/memo.h"
#include "core/modelling/row_index.h"

namespace zl {
namespace {

using Row = RowBlock::Row;

/// Before any row, so that a fact with no date has no match.
constexpr Moment undated = Day::unreadable(0);

/// Works on whole blocks, stage by stage, so that the memory that each stage needs is on its way during the one before.
class Matcher {
 public:
  Matcher(const Facts& facts, const std::vector<NamedRelation>& sources, const std::vector<RowIndex>& indexes)
      : facts_(&facts),
        sources_(&sources),
        indexes_(&indexes),
        key_(facts.key),
        sourceColumn_(sources.size() > 1 ? findName(facts.layout().columns, "source") : std::nullopt),
        clock_(facts.zone) {}

  std::span<const Match> match(RowBlock& block) {
    const std::span rows = block.rows();
    keys_.resize(rows.size());
    for (std::size_t at = 0; at < rows.size(); ++at) {
      text_.clear();
      block.appendImage(rows[at], key_, text_);
      keys_[at] = Fingerprint::of(text_.view());
      // pandas writes a column of integers as 7.0 once it has held a NULL.
      if (text_.view().ends_with(".0") && isUnknown(keys_[at]))
        keys_[at] = Fingerprint::of(text_.view().substr(0, text_.size() - 2));
    }
    matches_.assign(rows.size(), {});
    isKnown_.assign(rows.size(), false);
    for (std::uint32_t source = 0; source < indexes_->size(); ++source) matchWith(source, block);
    return matches_;
  }

 private:
  bool isUnknown(Fingerprint key) const {
    return std::ranges::all_of(*indexes_, [&](const RowIndex& index) { return index.find(key).end == 0; });
  }

  void matchWith(std::uint32_t source, RowBlock& block) {
    constexpr std::size_t ahead = 12;
    const RowIndex& index = (*indexes_)[source];
    const std::span versions = index.relation().rows();
    const std::span rows = block.rows();
    ranges_.resize(rows.size());
    for (std::size_t at = 0; at < rows.size(); ++at) {
      if (at + ahead < rows.size()) index.prefetch(keys_[at + ahead]);
      ranges_[at] = index.find(keys_[at]);
    }
    for (std::size_t at = 0; at < rows.size(); ++at) {
      if (at + ahead < rows.size()) {
        prefetch(versions.data() + ranges_[at + ahead].begin);
        prefetch(versions.data() + ranges_[at + ahead].end);
      }
      const std::optional<Moment> when = momentOf(block, rows[at]);
      if (ranges_[at].begin == ranges_[at].end || !isOf(source, block, at)) continue;
      const Version* first = versions.data() + ranges_[at].begin;
      const Version* last = versions.data() + ranges_[at].end;
      const bool isDated = when && index.relation().hasHistory();
      if (isDated)
        last = std::partition_point(first, last, [&](const Version& row) { return row.interval.start <= *when; });
      while (last != first && isEmpty(last[-1].interval)) --last;
      if (last != first && (!isDated || *when < last[-1].interval.end))
        matches_[at] = {source, static_cast<std::uint32_t>(last - 1 - versions.data())};
    }
  }

  /// For a fact whose key this source has.
  bool isOf(std::uint32_t source, RowBlock& block, std::size_t at) {
    if (sourceColumn_) return block.value(block.rows()[at], *sourceColumn_) == (*sources_)[source].name;
    if (isKnown_[at])
      block.refuse(block.rows()[at], facts_->key.front(),
                   say("this key is in several sources. Add a column source that says which."));
    isKnown_[at] = true;
    return true;
  }

  std::optional<Moment> momentOf(RowBlock& block, Row row) {
    if (!facts_->date) return std::nullopt;
    const std::size_t column = *facts_->date;
    const std::string_view raw = block.raw(row, column);
    return moments_.get(raw, [&] {
      const std::string_view text = block.value(row, column);
      if (block.isNull(raw) || trimmed(text).empty()) return undated;
      const std::optional<ParsedTime> time = parseTime(text, facts_->dateOrder);
      if (!time) block.refuse(row, column, explainBadDate(text));
      if (time->offset && !facts_->zone.isValid()) block.refuse(row, column, zoneIsNeeded(text));
      return momentOfFact(*time, clock_);
    });
  }

  const Facts* facts_;
  const std::vector<NamedRelation>* sources_;
  const std::vector<RowIndex>* indexes_;
  Projection key_;
  std::optional<std::size_t> sourceColumn_;
  ZoneClock clock_;
  Memo<Moment> moments_;
  ByteSink text_;
  Buffer<Fingerprint> keys_;
  Buffer<RowIndex::Range> ranges_;
  std::vector<bool> isKnown_;
  std::vector<Match> matches_;
};

}  // namespace

void matchFacts(const Facts& facts, const std::vector<NamedRelation>& sources, Progress& progress,
                const std::function<void(RowBlock&, std::span<const Match>, std::size_t)>& parse,
                const std::function<void(std::size_t)>& collect) {
  std::vector<RowIndex> indexes;
  for (const NamedRelation& source : sources) {
    const Schema& schema = source.relation->schema();
    if (schema.key.size() != facts.key.size())
      throw UserError(say("--fact-key: give a column of the facts for each of %1.", schema.keyName()));
    indexes.emplace_back(source.relation);
  }
  progress.begin(say("Reading %1", QFileInfo(facts.layout().path).fileName()));
  std::vector<Matcher> matchers(pipelineSlots(), Matcher(facts, sources, indexes));
  facts.reader->read(
      progress, [&](RowBlock& block, std::size_t slot) { parse(block, matchers[slot].match(block), slot); }, collect);
}

QStringList Unmatched::notices(const Facts& facts) const {
  if (count == 0) return {};
  const Place place = InputFile{facts.layout().path, facts.reader->parts()}.placeOf(firstLine);
  return {say("%1 of the facts had no member, and count as unknown. The first is at %2.", count, place.text())};
}

void StoredRows::endRow() {
  constexpr std::size_t rowsPerChunk = 32;
  if (chunks_.empty() || chunks_.back().rows == rowsPerChunk)
    chunks_.push_back({0, chunks_.empty() ? 0 : chunks_.back().end, 0, 0});
  text_.append('\n');
  chunks_.back().end = text_.size();
  ++chunks_.back().rows;
}

void StoredRows::take(StoredRows& block) {
  for (Chunk chunk : block.chunks_) {
    chunk.block = blocks_.size();
    chunks_.push_back(chunk);
  }
  std::ranges::copy(block.text_.view(), blocks_.emplace_back(block.text_.size()).begin());
  block.chunks_.clear();
  block.text_.clear();
}

RowStream StoredRows::streamOf(RowStream stream, std::shared_ptr<const StoredRows> rows) {
  stream.units = rows->chunks_.size();
  stream.render = [rows = std::move(rows)](Piece units, ByteSink* lines) {
    std::size_t count = 0;
    for (const Chunk& chunk : std::span(rows->chunks_).subspan(units.begin, units.end - units.begin)) {
      count += chunk.rows;
      if (lines) lines->append({rows->blocks_[chunk.block].data() + chunk.begin, chunk.end - chunk.begin});
    }
    return count;
  };
  return stream;
}

}  // namespace zl
