#include "core/modelling/keyed_tables.h"

#include <algorithm>
#include <numeric>

#include "core/base/error.h"
#include "core/base/words.h"
#include "core/model/typed_text.h"

namespace zl {
namespace {

constexpr ColumnType keyType{ColumnType::Kind::Integer, 64};

std::vector<SharedRelation> relationsOf(const KeyedDimension& dimension) {
  std::vector<SharedRelation> relations;
  for (const NamedRelation& source : dimension.sources) relations.push_back(source.relation);
  return relations;
}

class KeyedWriter {
 public:
  explicit KeyedWriter(std::shared_ptr<const KeyedDimension> dimension)
      : dimension_(std::move(dimension)),
        dates_(relationsOf(*dimension_)),
        hasSources_(!dimension_->sources.front().name.empty()) {
    for (const NamedRelation& source : dimension_->sources) adoptColumns(*source.relation);
    const Relation& first = *dimension_->sources.front().relation;
    if (dimension_->sources.size() == 1 && first.hasHistory())
      own_.emplace(first.schema(), first.dataset().conventions, dates_.days());
  }

  ModelTable describe() const {
    RowStream stream{"dimension", {"sk", "durable_key"}, {keyType, keyType}, dimension_->specials.size()};
    Names key = keyNamesOf(dimension_->sources.front().relation->schema());
    if (hasSources_) key.insert(key.begin(), stream.columns.emplace_back("source"));
    stream.types.resize(stream.columns.size());
    for (const std::string& name : stream.columns) {
      if (findName(names_, name))
        throw UserError(say("The table has a column %1 already. Rename or remove it.", cited(name)));
    }
    stream.columns = concatenated<Names>({stream.columns, own_ ? own_->names() : names_});
    stream.types = concatenated<ColumnTypes>({stream.types, own_ ? own_->types() : types_});
    for (const NamedRelation& source : dimension_->sources) stream.units += source.relation->keyCount();
    if (!own_) return ModelTable::of(std::move(stream), std::move(key), dates_);
    stream.partitionColumns = own_->isUsual() && !dates_.conventions().isInstant() ? 2 : 0;
    return {std::move(stream), std::move(key), dates_.conventions()};
  }

  std::size_t render(Piece units, ByteSink* lines) const {
    std::size_t count = 0;
    std::size_t first = dimension_->specials.size();
    for (std::size_t at = units.begin; at < std::min(units.end, first); ++at)
      count += renderSpecial(dimension_->specials[at], lines);
    for (std::size_t source = 0; source < dimension_->sources.size(); ++source) {
      const Relation& table = *dimension_->sources[source].relation;
      const SourceKeys& keys = dimension_->keys[source];
      for (std::size_t unit = std::max(units.begin, first); unit < std::min(units.end, first + table.keyCount());
           ++unit) {
        const std::size_t key = unit - first;
        count += table.rowsOf(key).size();
        if (!lines) continue;
        table.prefetchAfter(key);
        for (std::size_t at = table.firstRowOf(key); at < table.firstRowOf(key + 1); ++at)
          append(*lines, keys.versions[at], keys.entities[key], dimension_->sources[source].name, table.rows()[at],
                 places_[source]);
      }
      first += table.keyCount();
    }
    return count;
  }

 private:
  /// Sources share the columns that have one name, and their keys whatever those are called.
  void adoptColumns(const Relation& table) {
    const Schema& schema = table.schema();
    const Columns& firstKey = dimension_->sources.front().relation->schema().key;
    if (schema.key.size() != firstKey.size())
      throw UserError(table.path(), 0, say("its key has another number of columns than the first table's."));
    Columns& places = places_.emplace_back();
    for (std::size_t column = 0; column < schema.size(); ++column) {
      const auto part = std::ranges::find(schema.key, column);
      const std::size_t place = places_.size() > 1 && part != schema.key.end()
                                    ? firstKey[part - schema.key.begin()]
                                    : findName(names_, schema.names[column]).value_or(names_.size());
      if (place == names_.size()) {
        names_.push_back(schema.names[column]);
        types_.push_back(schema.types[column]);
      }
      if (types_[place] != schema.types[column]) types_[place] = {};
      places.resize(std::max(places.size(), place + 1), Projection::absent);
      places[place] = column;
    }
  }

  std::size_t renderSpecial(const SpecialMember& member, ByteSink* lines) const {
    const Columns& key = dimension_->sources.front().relation->schema().key;
    ByteSink image;
    bool isNamed = false;
    for (std::size_t column = 0; column < names_.size(); ++column) {
      if (column > 0) image.append(',');
      const bool isKey = std::ranges::count(key, column) > 0;
      const bool holdsName =
          types_[column].isText() && (isKey || (!types_[key.front()].isText() && !std::exchange(isNamed, true)));
      appendValue(image, holdsName ? Value(member.name) : Value());
    }
    RecordArena memory;
    Versions rows{{memory.add({{}, 0, 0, image.size(), 0, RecordType::Loaded}, image.view()), {dates_.days().first}}};
    dates_.cutByMonth(rows);
    Columns all(names_.size());
    std::iota(all.begin(), all.end(), 0);
    for (const Version& row : lines ? rows : Versions()) append(*lines, member.key, member.key, "special", row, all);
    return rows.size();
  }

  void append(ByteSink& line, std::int64_t version, std::int64_t entity, std::string_view source, const Version& row,
              const Columns& places) const {
    for (const std::int64_t number : {version, entity}) {
      appendInteger(line, number, keyType);
      line.append(',');
    }
    if (hasSources_) {
      appendField(line, source);
      line.append(',');
    }
    if (own_) {
      own_->append(line, row);
    } else {
      for (std::size_t place = 0; place < names_.size(); ++place) {
        if (place > 0) line.append(',');
        line.append(place < places.size() && places[place] != Projection::absent ? fieldAt(row.image(), places[place])
                                                                                 : nullField);
      }
      dates_.append(line, dates_.clipped(row.interval));
    }
    line.append('\n');
  }

  std::shared_ptr<const KeyedDimension> dimension_;
  ResultDates dates_;
  bool hasSources_;
  Names names_;
  ColumnTypes types_;
  /// For each source, where it has each of those columns.
  std::vector<Columns> places_;
  /// A lone zipper table keeps all its columns, in their order.
  std::optional<TableColumns> own_;
};

}  // namespace

ModelTable keyedTable(const std::shared_ptr<const KeyedDimension>& dimension) {
  const auto writer = std::make_shared<const KeyedWriter>(dimension);
  ModelTable table = writer->describe();
  table.rows.render = [writer](Piece units, ByteSink* lines) { return writer->render(units, lines); };
  return table;
}

ModelTable keyedFacts(const KeyedDimension& dimension, const Facts& facts, std::int64_t noKey, QStringList& notices,
                      Progress& progress) {
  const FileLayout& layout = facts.layout();
  Columns every(layout.columns.size());
  std::iota(every.begin(), every.end(), 0);
  const Projection all(every);
  const auto specialKey = [&](RowBlock& block, RowBlock::Row row) {
    const std::size_t column = facts.key.front();
    if (block.isNull(block.raw(row, column)) || block.value(row, column).empty()) return noKey;
    const auto named = std::ranges::find(dimension.specials, block.value(row, column), &SpecialMember::name);
    return named == dimension.specials.end() ? unknownKey : named->key;
  };

  struct alignas(64) Slot {
    StoredRows rows;
    Unmatched unmatched;
    Buffer<std::int64_t> keys;
  };
  std::vector<Slot> slots(pipelineSlots());
  const auto parse = [&](RowBlock& block, std::span<const Match> matches, std::size_t number) {
    Slot& slot = slots[number];
    slot.keys.resize(matches.size());
    // In a loop of their own, the cache misses overlap.
    for (std::size_t at = 0; at < matches.size(); ++at)
      slot.keys[at] = matches[at].row == Match::none ? specialKey(block, block.rows()[at])
                                                     : dimension.keys[matches[at].source].versions[matches[at].row];
    for (const std::int64_t* key = slot.keys.data(); const RowBlock::Row row : block.rows()) {
      if (*key == unknownKey) slot.unmatched.add({1, row.line});
      block.appendImage(row, all, slot.rows.text());
      slot.rows.text().append(',');
      appendInteger(slot.rows.text(), *key++, keyType);
      slot.rows.endRow();
    }
  };
  const auto rows = std::make_shared<StoredRows>();
  Unmatched unmatched;
  matchFacts(facts, dimension.sources, progress, parse, [&](std::size_t slot) {
    rows->take(slots[slot].rows);
    unmatched.add(std::exchange(slots[slot].unmatched, {}));
  });
  notices += unmatched.notices(facts);

  RowStream stream{"facts", layout.columns, layout.types};
  stream.columns.push_back(
      unusedName(findName(layout.columns, "sk") ? layout.columns[facts.key.front()] + "_sk" : "sk", layout.columns));
  stream.types.push_back(keyType);
  return {StoredRows::streamOf(std::move(stream), rows), {}, std::nullopt};
}

}  // namespace zl
