#include "core/project/generate.h"

#include "app/cli/command.h"
#include "core/base/error.h"
#include "core/base/words.h"

namespace zl {
namespace {

template <class Number>
void readNumber(const char* name, const std::optional<QString>& text, Number least, Number most, Number& target) {
  if (!text) return;
  bool isRead = false;
  const auto number = [&] {
    if constexpr (std::is_floating_point_v<Number>) {
      return text->toDouble(&isRead);
    } else {
      return text->toULongLong(&isRead);
    }
  }();
  using Read = decltype(number);
  const bool fits = isRead && number >= static_cast<Read>(least) && number <= static_cast<Read>(most);
  if (!fits) {
    throw UserError(say("--%1: %2 is not understood. Give a number from %3 to %4.", std::string_view(name),
                        cited(text->toStdString()), static_cast<long long>(least), static_cast<long long>(most)));
  }
  target = static_cast<Number>(number);
}

class Generate : public Command {
  Help help() const override {
    return {"generate", "Make up a dimension and its log, to practise or to measure with",
            "zipperlab-cli generate --ids 1000 --days 60 --seed 7 -o practice"};
  }

  void declare(Options options) override {
    options.value("--ids", "N", "The rows of the dimension (default: 100)", ids_);
    options.value("--days", "N", "The days of the log, from 2019-06-21 (default: 45)", days_);
    options.value("--seed", "N", "The same seed gives the same files (default: 1)", seed_);
    options.value("--change-rate", "PERCENT", "Updates a day, per 100 ids (default: 5)", changeRate_);
    options.value("--delete-rate", "PERCENT", "Deletes a day, and inserts, per 100 ids (default: 0.5)", deleteRate_);
    options.value("-o,--output", "FOLDER", "Where dimension.csv and binlog.csv go", folder_, true);
  }

  int run() override {
    Recipe recipe;
    readNumber<std::size_t>("ids", ids_, 1, Recipe::mostIds, recipe.ids);
    readNumber("days", days_, 1, Recipe::mostDays, recipe.days);
    readNumber<std::uint64_t>("seed", seed_, 0, std::numeric_limits<long long>::max(), recipe.seed);
    readNumber("change-rate", changeRate_, 0.0, 1000.0, recipe.changeRate);
    readNumber("delete-rate", deleteRate_, 0.0, 100.0, recipe.deleteRate);
    generateSource(recipe, folder_.value_or(QString()), progress());
    return exitDone;
  }

  std::optional<QString> ids_, days_, seed_, changeRate_, deleteRate_, folder_;
};

}  // namespace

std::unique_ptr<Command> generateCommand() { return std::make_unique<Generate>(); }

}  // namespace zl
