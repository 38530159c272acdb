#include "tests/support/random_source.h"

namespace zl::test {
namespace {

std::string line(const RandomSource::Row& row) { return row[0] + ',' + row[1] + ',' + row[2] + ',' + row[3]; }

}  // namespace

RandomSource::RandomSource(unsigned seed, bool tracksEverything) : random_(seed), composite_(below(3) == 0) {
  const int keys = 2 + below(9);
  const auto name = [&](const Row& row) { return composite_ ? row[0] + ',' + row[1] : row[0]; };
  State state;
  std::string dimension = "id,region,modify_time,order\n";
  for (int key = 0; key < keys; key += 1 + below(2)) {
    const Row row = randomRow(key);
    state[name(row)] = row;
    dimension += line(row) + '\n';
  }
  const Day first = Day::from({2019 + below(2), 1 + below(12), 1 + below(28)}).value_or(Day());
  truth_[first] = state;
  const Day last = first + 2 + below(70);
  for (Day day = first + 1; day <= last; ++day) {
    const bool busy = below(3) == 0 || day.civil().day == 1;
    for (int count = busy ? below(6) : 0; count > 0; --count) {
      Row row = randomRow(below(keys));
      std::string type = state.contains(name(row)) ? "update" : "insert";
      if (type == "update" && below(4) == 0) {
        type = "delete";
        row = state.extract(name(row)).mapped();
      } else {
        state[name(row)] = row;
      }
      log_.emplace_back(
          day, line(row) + ',' + type + ',' + toText(day).toStdString() + ',' + std::to_string(log_.size()) + '\n');
    }
    if (day.civil().day == 1 && below(3) > 0) {
      // Real logs have these, and two of the mistakes need them: a change with no key, and an insert delivered again.
      const Row row = state.empty() || below(2) == 0 ? Row{"\\N", "east", "a", "a"} : state.begin()->second;
      log_.emplace_back(day,
                        line(row) + ",insert," + toText(day).toStdString() + ',' + std::to_string(log_.size()) + '\n');
    }
    truth_[day] = state;
  }
  std::ranges::shuffle(log_, random_);

  options_.dimension = scratch_.write("dimension.csv", dimension);
  options_.changes << scratch_.write("binlog.csv", log([](Day) { return true; }));
  options_.loadedOn = toText(first);
  options_.until = toText(last);
  options_.key = composite_ ? "id,region" : "id";
  options_.layout = below(3) == 0 ? "continuous" : "monthly";
  options_.endDate = below(3) == 0 ? "inclusive" : "exclusive";
  options_.openEnd = QStringList{"9999-12-31", "9999-12-31", "null", "9999-99-99", "3000-12-31"}[below(5)];
  if (below(3) == 0 && !tracksEverything) options_.ignore = "order";
}

RandomSource::Row RandomSource::randomRow(int key) {
  const std::vector<std::string> values{"a", "杭州", "\\N", "", "\"x,\"\"y\"\"\"", "\"two\nlines\"", "007", "\"\\N\""};
  const auto some = [&](int among) { return values[below(among)]; };
  if (composite_) return {std::to_string(key / 2), key % 2 == 0 ? "east" : "west", some(4), some(8)};
  return {std::to_string(key * 7), "east", some(4), some(8)};
}

void RandomSource::varyStorage() {
  options_.partitionBy = QStringList{"start,end", "end", "status", "none"}[below(4)];
  if (below(2) == 0) return;
  options_.grain = "instant";
  options_.layout = "continuous";
  options_.timeColumn = "ts";
  scratch_.write("binlog.csv", log([](Day) { return true; }));
}

void RandomSource::cutInZone() {
  options_.timeZone = "+08:00";
  options_.timeColumn = "ts";
  scratch_.write("binlog.csv", log([](Day) { return true; }));
}

std::string RandomSource::log(const std::function<bool(Day)>& keeps) const {
  const auto numberOf = [](const std::string& change) { return std::stoll(change.substr(change.rfind(',') + 1)); };
  std::string text = options_.timeColumn ? "ts," : "";
  text += "id,region,modify_time,order,type,pt_days,seq\n";
  for (const auto& [day, change] : log_) {
    if (!keeps(day)) continue;
    const auto cameFirst = [&](const auto& other) {
      return other.first == day && numberOf(other.second) < numberOf(change);
    };
    // In a table of instants, every two changes share one.
    const std::int64_t seconds =
        options_.grain ? numberOf(change) / 2 * 61 + 1 : (5 + 2 * std::ranges::count_if(log_, cameFirst)) * 3600;
    if (options_.timeColumn)
      text += toText(Moment(day, seconds * Moment::perSecond)).toStdString() + (options_.timeZone ? "+08:00," : ",");
    text += change;
  }
  return text;
}

std::string csvOf(const RowStream& stream) {
  ByteSink text;
  appendHeader(stream.columns, ',', text);
  stream.render({0, 0, stream.units}, &text);
  return std::string(text.view());
}

std::string csvOf(const Dataset& dataset, const TableView& table) { return csvOf(tableStream(dataset, table)); }

}  // namespace zl::test
