#include "core/project/generate.h"

#include <fmt/compile.h>

#include <QDir>
#include <array>
#include <random>

#include "core/base/error.h"
#include "core/base/words.h"
#include "core/io/write/output_file.h"
#include "core/model/typed_text.h"

namespace zl {
namespace {

constexpr std::string_view dataColumns = "id,name,city,tier,phone,modify_time";
constexpr Day loadDay(18'067);  // 2019-06-20, so that a fortnight has a close-out.
constexpr std::size_t firstId = 1001;
constexpr std::array names{"王芳", "李强", "Zoë", "张敏", "陈涛", "José", "刘洋",
                           "赵静", "周杰", "Ann", "吴丽", "Noor", "孙悦"};
constexpr std::array cities{"杭州", "上海", "北京", "深圳", "成都", "Singapore", "Köln", "Lisboa"};
constexpr std::array tiers{"basic", "silver", "gold"};

struct Customer {
  Moment modified;
  std::uint32_t phone;
  std::uint8_t city;
  std::uint8_t tier;
};

class Generator {
 public:
  explicit Generator(const Recipe& recipe) : recipe_(recipe), random_(recipe.seed) {}

  void writeDimension(OutputFile& file, Progress& progress) {
    text_.append(dataColumns);
    text_.append('\n');
    for (std::size_t count = 0; count < recipe_.ids; ++count) {
      const Day day = loadDay - static_cast<int>(below(90));
      appendRow(create(Moment(day, static_cast<std::int64_t>(below(86'400)) * Moment::perSecond)));
      text_.append('\n');
      if (flushIfFull(file)) progress.report(count, recipe_.ids);
    }
    flush(file);
  }

  void writeLog(OutputFile& file, Progress& progress) {
    text_.append(dataColumns);
    text_.append(",seq,type,pt_days\n");
    for (int number = 1; number <= recipe_.days; ++number) {
      const Day day = loadDay + number;
      const std::string dayText = toText(day).toStdString();
      // The first and the last day have a change, so that the files alone tell the days.
      const bool marksAnEnd = (number == 1 || number == recipe_.days) && recipe_.changeRate > 0;
      std::array left{countAt(recipe_.deleteRate),
                      std::max<std::size_t>(countAt(recipe_.changeRate), marksAnEnd ? 1 : 0),
                      countAt(recipe_.deleteRate)};
      const std::size_t total = left[0] + left[1] + left[2];
      for (std::size_t done = 0; done < total; ++done) {
        const std::size_t draw = below(total - done);
        const std::size_t type = (draw >= left[0] ? 1 : 0) + (draw >= left[0] + left[1] ? 1 : 0);
        --left.at(type);
        const auto second = static_cast<std::int64_t>((done * 86'400 + below(86'400)) / total);
        appendChange(static_cast<RecordType>(type), Moment(day, second * Moment::perSecond), dayText);
        if (flushIfFull(file)) progress.report(number, recipe_.days);
      }
    }
    flush(file);
  }

 private:
  /// The standard's distributions differ between libraries; its engines do not.
  std::size_t below(std::size_t limit) { return random_() % limit; }

  std::size_t countAt(double percent) {
    return (static_cast<std::size_t>(static_cast<double>(recipe_.ids) * percent * 100) + below(10'000)) / 10'000;
  }

  std::uint32_t newPhone() { return static_cast<std::uint32_t>(below(100'000'000)); }

  std::uint32_t create(Moment now) {
    customers_.push_back({now, newPhone(), static_cast<std::uint8_t>(below(cities.size())),
                          static_cast<std::uint8_t>(below(tiers.size()))});
    return live_.emplace_back(static_cast<std::uint32_t>(customers_.size() - 1));
  }

  std::uint32_t moveOne(std::vector<std::uint32_t>& from, std::vector<std::uint32_t>& to) {
    std::swap(from[below(from.size())], from.back());
    to.push_back(from.back());
    from.pop_back();
    return to.back();
  }

  void update(Customer& customer) {
    const auto another = [&](std::uint8_t value, std::size_t count) {
      return static_cast<std::uint8_t>((value + 1 + below(count - 1)) % count);
    };
    const std::size_t draw = below(10);
    if (draw < 7) customer.city = another(customer.city, cities.size());
    if (draw == 7 || draw == 8) customer.tier = another(customer.tier, tiers.size());
    if (draw == 9) customer.phone = newPhone();
  }

  void appendChange(RecordType type, Moment now, const std::string& day) {
    if (live_.empty()) type = RecordType::Insert;
    std::uint32_t who = 0;
    if (type == RecordType::Delete) {
      who = moveOne(live_, deleted_);
    } else if (type == RecordType::Update) {
      who = live_[below(live_.size())];
      update(customers_[who]);
    } else {
      who = !deleted_.empty() && below(4) == 0 ? moveOne(deleted_, live_) : create(now);
    }
    // As in a real binlog, a delete carries the row's last image.
    if (type != RecordType::Delete) customers_[who].modified = now;
    appendRow(who);
    text_.append(fmt::format(FMT_COMPILE(",{},{},{}\n"), ++sequence_, wordFor(type), day));
  }

  void appendRow(std::uint32_t who) {
    const Customer& customer = customers_[who];
    text_.append(fmt::format(FMT_COMPILE("{},{},{},{},0{:08},"), firstId + who, names.at(who % names.size()),
                             cities.at(customer.city), tiers.at(customer.tier), customer.phone));
    appendTimestamp(text_, customer.modified, 0);
  }

  bool flushIfFull(OutputFile& file) {
    const bool isFull = text_.size() >= 1 << 20;
    if (isFull) flush(file);
    return isFull;
  }

  void flush(OutputFile& file) {
    file.write(text_.view());
    text_.clear();
  }

  Recipe recipe_;
  std::mt19937_64 random_;
  std::vector<Customer> customers_;
  std::vector<std::uint32_t> live_;
  std::vector<std::uint32_t> deleted_;
  std::size_t sequence_ = 0;
  ByteSink text_;
};

OutputFile openUnlessForeign(const QString& path) {
  QFile existing(path);
  if (existing.open(QIODevice::ReadOnly) && !existing.readLine(100).startsWith(QByteArrayView(dataColumns)))
    throw UserError(path, 0, say("this file was not generated here, so it is kept. Choose another folder."));
  return {path, {}};
}

}  // namespace

InputOptions generateSource(const Recipe& recipe, const QString& folder, Progress& progress) {
  if (recipe.expectedChanges() > Recipe::mostChanges) {
    throw UserError(say("That would be about %1, and the limit is %2. Lower the ids, the days or the rates.",
                        changesText(recipe.expectedChanges()), Recipe::mostChanges));
  }
  if (folder.isEmpty() || !QDir().mkpath(folder))
    throw UserError(folder, 0, cannotBeWritten(say("no such folder can be made")));
  InputOptions options;
  options.dimension = QDir(folder).filePath(QStringLiteral("dimension.csv"));
  options.changes << QDir(folder).filePath(QStringLiteral("binlog.csv"));
  options.loadedOn = toText(loadDay);
  options.until = toText(loadDay + recipe.days);
  OutputFile dimension = openUnlessForeign(*options.dimension);
  OutputFile log = openUnlessForeign(options.changes.front());
  Generator generator(recipe);
  progress.begin(say("Generating"));
  generator.writeDimension(dimension, progress);
  generator.writeLog(log, progress);
  log.commit();
  dimension.commit();
  return options;
}

}  // namespace zl
