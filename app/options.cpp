#include "app/options.h"

#include <CLI/CLI.hpp>

#include "app/help_files.h"

namespace zl {
namespace {

CLI::Option* addValue(CLI::App& app, const std::string& names, const char* valueName, const char* help,
                      std::optional<QString>& target) {
  return app
      .add_option_function<std::string>(
          names, [&target](const std::string& text) { target = QString::fromStdString(text); }, help)
      ->type_name(valueName);
}

CLI::Option* addValues(CLI::App& app, const std::string& names, const char* valueName, const char* help,
                       QStringList& target) {
  const auto append = [&target](const std::vector<std::string>& texts) {
    for (const std::string& text : texts) target << QString::fromStdString(text);
  };
  return app.add_option_function<std::vector<std::string>>(names, append, help)->type_name(valueName);
}

constexpr std::string_view exampleHeading = "Example:\n  ";

CommandHelp helpOf(const CLI::App& app) {
  CommandHelp help{QString::fromStdString(app.get_name()), QString::fromStdString(app.get_description()),
                   QString::fromStdString(app.get_footer()).mid(exampleHeading.size())};
  for (const CLI::Option* option : app.get_options()) {
    const QString group = QString::fromStdString(option->get_group());
    if (group.isEmpty() || (option == app.get_help_ptr() && app.get_parent())) continue;
    help.options.push_back({QString::fromStdString(option->get_name(false, true)).split(u',').filter("-"),
                            QString::fromStdString(option->get_type_name()),
                            QString::fromStdString(option->get_description()),
                            group == u"Options" ? QString() : group});
  }
  for (const CLI::App* command : app.get_subcommands({})) help.commands.push_back(helpOf(*command));
  return help;
}

void addHelpFile(CLI::App& app, const char* name, QString (*write)(const CommandHelp&)) {
  const auto print = [&app, write] {
    std::cout << write(helpOf(app)).toStdString();
    throw CLI::Success();
  };
  app.add_flag_callback(name, print)->group("");
}

}  // namespace

Options Options::subcommand(const char* name, const char* summary, const char* example, std::function<void()> chosen) {
  app_->require_subcommand(0, 1);
  return Options(
      *app_->add_subcommand(name, summary)->footer(std::string(exampleHeading) + example)->callback(std::move(chosen)));
}

void Options::value(const char* names, const char* valueName, const char* help, std::optional<QString>& target,
                    bool required) {
  addValue(*app_, names, valueName, help, target)->required(required);
}

void Options::values(const char* names, const char* valueName, const char* help, QStringList& target) {
  addValues(*app_, names, valueName, help, target);
}

void Options::flag(const char* name, const char* help, bool& target) { app_->add_flag(name, target, help); }

void Options::inputs(InputOptions& target, bool withTable) {
  for (const OptionSpec& spec : optionSpecs()) {
    if (spec.field == &InputOptions::table && !withTable) continue;
    addValue(*app_, std::string("--") + spec.name, spec.valueName, spec.help, target.*spec.field)->group(spec.group);
  }
  addValue(*app_, "--project", "FILE.zlab", "A saved project, in place of the other inputs", target.project)
      ->group("Inputs");
  for (const PathListSpec& spec : pathListSpecs())
    addValues(*app_, std::string("--") + spec.name, "PATH", spec.help, target.*spec.field)->group("Inputs");
}

void Options::reading(InputOptions& target) {
  const QStringList wanted{"key",         "track",  "ignore", "start-column", "end-column",
                           "bookkeeping", "schema", "until",  "time-zone"};
  addValue(*app_, "--project", "FILE.zlab", "A saved project, whose table takes the place of --table", target.project);
  for (const OptionSpec& spec : optionSpecs()) {
    if (spec.group == std::string_view("Conventions") || spec.group == std::string_view("Text") ||
        wanted.contains(spec.name))
      addValue(*app_, std::string("--") + spec.name, spec.valueName, spec.help, target.*spec.field)->group("Reading");
  }
}

std::optional<int> parseCommandLine(int argc, char** argv, const char* name, const char* summary,
                                    const std::function<void(Options)>& declare) {
  CLI::App app(summary, name);
  app.get_formatter()->column_width(34);
  app.set_version_flag("--version", std::string("ZipperLab ") + ZIPPERLAB_VERSION);
  addHelpFile(app, "--man-page", manPage);
  addHelpFile(app, "--bash-completion", bashCompletion);
  declare(Options(app));
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? exitDone : exitBadInput;
  }
  return std::nullopt;
}

}  // namespace zl
