#include <gmock/gmock.h>

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <numeric>

#include "core/audit/audit.h"
#include "core/engine/fold.h"
#include "core/project/load.h"
#include "tests/support/random_source.h"

namespace zl::test {
namespace {

enum class Tool : std::uint8_t { Canal, Maxwell, Debezium };
using Table = std::map<int, Value>;

/// A table of ids and one value, its messages, and a copy of it for each day.
class CapturedTable {
 public:
  CapturedTable(unsigned seed, Tool tool) : random_(seed), tool_(tool) {
    for (Day day = first; day < first + 12; ++day) {
      for (int count = below(8); count > 0; --count) {
        // Some share a second, and days are cut at 16:00 in UTC.
        second_ = std::max(second_, day.number() * 86'400LL - 8 * 3600) + below(2) * below(9000);
        change();
      }
      truth[day] = table_;
    }
  }

  int below(std::size_t limit) { return static_cast<int>(random_() % limit); }

  static constexpr Day first{18'076};
  std::vector<std::string> messages;
  std::map<Day, Table> truth;

 private:
  QJsonObject rowOf(int id, const Value& value) const {
    QJsonObject row{{"id", tool_ == Tool::Canal ? QJsonValue(QString::number(id)) : id}};
    if (value || tool_ != Tool::Maxwell)
      row["name"] = value ? QJsonValue(QString::fromStdString(*value)) : QJsonValue();
    return row;
  }

  void change() {
    const int id = below(5);
    const Value value = below(5) == 0 ? Value() : "v,\"" + std::to_string(messages.size());
    const auto old = table_.extract(id);
    if (!old) return log("insert", {}, rowOf(id, table_[id] = value));
    const QJsonObject before = rowOf(id, old.mapped());
    if (below(4) == 0) return log("delete", before, {});
    const int moved = below(4) == 0 && !table_.contains(id + 1) ? id + 1 : id;
    const QJsonObject after = rowOf(moved, table_[moved] = value);
    if (moved == id || tool_ != Tool::Debezium) return log("update", before, after);
    log("delete", before, {});
    log("insert", {}, after);
  }

  void log(const QString& type, const QJsonObject& before, const QJsonObject& after) {
    const QJsonObject row = after.isEmpty() ? before : after;
    const auto place = static_cast<qint64>(messages.size());
    QJsonObject old;
    for (const QString& name : type == u"update" ? before.keys() : QStringList()) {
      if (before[name] != after[name]) old[name] = before[name];
    }
    const auto orNull = [](const QJsonObject& image) { return image.isEmpty() ? QJsonValue() : image; };
    QJsonObject message{{"database", "shop"}, {"table", "user"}, {"type", type}, {"ts", second_},
                        {"xid", place},       {"data", row},     {"old", old}};
    if (tool_ == Tool::Canal) {
      message = {{"database", "shop"},      {"table", "user"},       {"type", type.toUpper()},
                 {"es", second_ * 1000},    {"isDdl", false},        {"gtid", QString::number(place)},
                 {"data", QJsonArray{row}}, {"old", QJsonArray{old}}};
    } else if (tool_ == Tool::Debezium) {
      const QJsonObject source{
          {"db", "shop"}, {"table", "user"}, {"ts_ms", second_ * 1000}, {"file", "b.000009"}, {"pos", 4 + place}};
      message = {{"op", type == u"insert" ? "c" : type.left(1)},
                 {"before", orNull(before)},
                 {"after", orNull(after)},
                 {"source", source}};
    }
    messages.push_back(QJsonDocument(message).toJson(QJsonDocument::Compact).toStdString() + '\n');
  }

  std::mt19937 random_;
  Tool tool_;
  Table table_;
  qint64 second_ = 0;
};

std::string joined(std::span<const std::string> lines) {
  return std::accumulate(lines.begin(), lines.end(), std::string());
}

TEST(JsonLog, EachDayIsTheTablesWhateverARestartRepeats) {
  for (unsigned seed = 0; seed < 240; ++seed) {
    SCOPED_TRACE(seed);
    CapturedTable source(seed, static_cast<Tool>(seed % 3));
    const std::span messages(source.messages);
    const std::size_t crash = 1 + source.below(messages.size() - 1);
    const std::size_t resumed = seed % 2 == 0 ? crash : source.below(crash);
    const Scratch scratch;
    Progress progress;
    const Dataset dataset = loadDataset({.dimension = scratch.write("empty.csv", "id,name\n"),
                                         .changes = {scratch.write("a.json", joined(messages.first(crash))),
                                                     scratch.write("b.json", joined(messages.subspan(resumed)))},
                                         .until = toText(source.truth.rbegin()->first),
                                         .timeZone = "Asia/Shanghai"},
                                        progress);
    const TableView table = builtTable(dataset);
    for (const auto& [day, rows] : source.truth) {
      ByteSink expected;
      for (const auto& [id, value] : rows) {
        expected.append(std::to_string(id) + ',');
        appendValue(expected, value);
        expected.append('\n');
      }
      ASSERT_EQ(csvOf(snapshotStream(dataset, table, day)), "id,name\n" + std::string(expected.view()));
    }
    ASSERT_THAT(auditTable({&dataset, table, dataset.latest().until}, false, progress).findings, testing::IsEmpty());
  }
}

}  // namespace
}  // namespace zl::test
