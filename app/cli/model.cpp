#include "app/cli/command.h"
#include "core/project/model_comparison.h"

namespace zl {
namespace {

using Kind = ModelTask::Kind;

/// keys, flatten, split and rollup, which differ only in their options.
class Model : public Command {
 public:
  explicit Model(Kind kind) : task_{kind} {}

 private:
  Help help() const override {
    static constexpr auto helps = std::to_array<Help>({
        {"keys", "Give each version and entity a stable surrogate key, or look them up for facts",
         "zipperlab-cli keys --table products.csv --key product_id -o dim_product.csv"},
        {"flatten", "Join lookups into one wide table, with history",
         "zipperlab-cli flatten --table products.csv --join category_id=categories.csv -o wide.csv"},
        {"split", "Move columns out of a wide table into lookups, with history",
         "zipperlab-cli split --table wide.csv --into category=category_id,category_name -o snowflake"},
        {"rollup", "Derive a coarser dimension, check it, or total facts by it",
         "zipperlab-cli rollup --table wide.csv --to category_id,category_name --facts sales.csv --fact-key product_id "
         "--fact-date sold_on --sum amount"},
    });
    return helps.at(static_cast<std::size_t>(task_.kind));
  }

  void declare(Options options) override {
    for (const ModelOption& option : optionsOf(task_.kind)) {
      const std::string name = std::string("--") + option.name;
      if (option.value == ModelOption::Value::Flag) {
        options.flag(name.c_str(), option.help, flags_[option.name]);
      } else {
        options.values(name.c_str(), option.valueName, option.help, task_.arguments[option.name]);
      }
    }
    if (task_.kind != Kind::Rollup)
      options.flag("--compare", "Also measure the two designs on this data, in SQLite", compares_);
    if (task_.kind == Kind::Split) {
      options.value("-o,--output", "FOLDER", "Where main.csv and each NAME.csv go", folder_, true);
    } else {
      declareOutput(options);
    }
    options.reading(task_.reading);
  }

  int run() override {
    for (const auto& [name, isSet] : flags_) {
      if (isSet) task_.arguments[name] << QString();
    }
    if (const std::optional<QString> project = std::exchange(task_.reading.project, std::nullopt))
      task_.arguments["table"] << *project;
    std::size_t rows = 0;
    const ModelOutcome outcome = watched([&](Progress& progress) {
      return writeModelTask(task_, folder_.value_or(outputPath()), outputFormat(), rows, progress);
    });
    for (const QString& notice : outcome.notices) tell(notice);
    if (const std::optional<Comparison> comparison =
            compares_ ? compareDesigns(task_, outcome, progress()) : std::nullopt) {
      for (const Comparison::Figure& figure : comparison->figures) tell(comparison->describe(figure));
      tell(comparison->remarks.join(u' '));
    }
    return outcome.isFaulty ? exitFound : exitDone;
  }

  ModelTask task_;
  std::map<QString, bool> flags_;
  std::optional<QString> folder_;
  bool compares_ = false;
};

}  // namespace

std::vector<std::unique_ptr<Command>> modelCommands() {
  std::vector<std::unique_ptr<Command>> commands(allModelTasks.size());
  std::ranges::transform(allModelTasks, commands.begin(), [](Kind kind) { return std::make_unique<Model>(kind); });
  return commands;
}

}  // namespace zl
