#include <QCoreApplication>
#include <algorithm>

#include "app/cli/command.h"
#include "app/cli/interruption.h"
#include "core/base/error.h"
#include "core/base/words.h"

int main(int argc, char** argv) {
  using namespace zl;
  std::vector<std::unique_ptr<Command>> commands;
  for (const auto make : {buildCommand, simulateCommand, snapshotCommand, rerunCommand, auditCommand, repairCommand,
                          diffCommand, convertCommand, changesCommand, queryCommand, sqlCommand, generateCommand})
    commands.push_back(make());
  std::ranges::move(modelCommands(), std::back_inserter(commands));
  int ownArguments = 1;
  const QCoreApplication application(ownArguments, argv);
  Command* chosen = nullptr;
  const auto declare = [&](Options program) {
    for (const auto& command : commands) {
      const Command::Help help = command->help();
      command->declare(program.subcommand(help.name, help.summary, help.example, [&] { chosen = command.get(); }));
    }
  };
  if (const auto status = parseCommandLine(
          argc, argv, "zipperlab-cli", "Builds, simulates, audits and repairs zipper tables (SCD type 2).", declare)) {
    return *status;
  }
  if (!chosen) {
    tell(say("Give a command. zipperlab-cli --help lists them."));
    return exitBadInput;
  }
  const Interruption interruption(chosen->progress());
  try {
    return chosen->run();
  } catch (const Cancelled&) {
    return exitBadInput;
  } catch (const UserError& error) {
    if (!chosen->progress().cancelled()) tell(error.message());
  } catch (const std::bad_alloc&) {
    tell(outOfMemoryText());
  }
  return exitBadInput;
}
