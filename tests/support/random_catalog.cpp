#include "tests/support/random_catalog.h"

#include <algorithm>

#include "core/base/words.h"

namespace zl::test {

RandomCatalog::RandomCatalog(unsigned seed) : random_(seed), isMonthly_(below(2) == 0), isInclusive_(below(2) == 0) {
  simulate("products", "id,name,category_id", 12, 5);
  simulate("categories", "category_id,category,industry_id", 4, 3);
  simulate("industries", "industry_id,industry,region_id", 3, 2);
}

void RandomCatalog::simulate(const std::string& name, const std::string& header, int keys, int parents) {
  const auto value = [&] { return std::array{"a", "b", "茶", R"("x,""y")", "\\N"}.at(below(5)); };
  const auto parent = [&] { return below(12) == 0 ? "\\N" : std::to_string(below(parents)); };
  std::map<int, Fields> live;
  for (int day = 0; day < dayCount; ++day) {
    for (int key = 0; key < keys; ++key) {
      const int draw = day == 0 ? below(2) * 3 : below(40);
      if (draw == 0 || (day == 0 && key == 0)) live[key] = {std::to_string(key), value(), parent()};
      if (draw == 1 && live.contains(key)) live[key][1] = value();
      if (draw == 2 && below(2) == 0) live.erase(key);
    }
    DayRows& rows = copies_[name].emplace_back();
    for (const auto& [key, row] : live) rows.insert(row);
  }
  write(name, header, copies_[name]);
}

void RandomCatalog::write(const std::string& name, const std::string& header, const std::vector<DayRows>& days) {
  std::vector<std::string> lines;
  std::map<Fields, Day> open;
  const auto close = [&](const Fields& row, Day start, const QString& end) {
    std::string line;
    for (const std::string& field : row) line += field + ',';
    lines.push_back(line + (toText(start) + u',' + end + u'\n').toStdString());
  };
  for (Day day = firstDay; const DayRows& rows : days) {
    std::erase_if(open, [&](const auto& entry) {
      const bool ends = !rows.contains(entry.first) || (isMonthly_ && day == day.firstOfMonth());
      if (ends) close(entry.first, entry.second, toText(day - (isInclusive_ ? 1 : 0)));
      return ends;
    });
    for (const Fields& row : rows) open.emplace(row, day);
    ++day;
  }
  for (const auto& [row, start] : open) close(row, start, "9999-12-31");
  std::ranges::shuffle(lines, random_);
  std::string text = header + ",start_date,end_date\n";
  for (const std::string& line : lines) text += line;
  scratch_.write(toText(name) + ".csv", text);
}

std::optional<Fields> RandomCatalog::find(const std::string& table, int day, const std::string& key) const {
  for (const Fields& row : on(table, day)) {
    if (row[0] == key) return row;
  }
  return std::nullopt;
}

std::string RandomCatalog::run(const QString& command, const QString& output) const {
  const ModelTask task =
      parseModelTask(command + (isInclusive_ ? " --end-date inclusive" : " --end-date exclusive"), scratch_.path());
  Progress progress;
  std::size_t rows = 0;
  writeModelTask(task, scratch_.path(output), Format::Csv, rows, progress);
  return scratch_.read(task.kind == ModelTask::Kind::Split ? output + "/main.csv" : output);
}

DayRows RandomCatalog::validOn(const std::string& csv, int day) const {
  const std::string date = toText(firstDay + day).toStdString();
  DayRows rows;
  for (const Fields& row : rowsOf(csv)) {
    if (row.end()[-2] <= date && (isInclusive_ ? date <= row.back() : date < row.back()))
      rows.emplace(row.begin(), row.end() - 2);
  }
  return rows;
}

std::vector<Fields> rowsOf(const std::string& csv) {
  const QStringList lines = toText(csv).split(u'\n', Qt::SkipEmptyParts);
  std::vector<Fields> rows;
  for (const QString& line : lines.mid(1)) {
    const std::string image = line.toStdString();
    FieldReader reader(image);
    for (std::string& field : rows.emplace_back(lines.front().count(u',') + 1)) field = reader.next();
  }
  return rows;
}

}  // namespace zl::test
