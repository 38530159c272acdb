#include "ui/start/samples.h"

#include <QFileInfo>

#include "core/base/words.h"

namespace zl {
namespace {

InputOptions sourceIn(const QString& folder) {
  InputOptions options;
  options.dimension = QStringLiteral(":/samples/%1/dimension.csv").arg(folder);
  options.changes << QStringLiteral(":/samples/%1/binlog.csv").arg(folder);
  return options;
}

}  // namespace

std::vector<Sample> samples() {
  InputOptions broken = sourceIn("users");
  broken.table = QStringLiteral(":/samples/users/user_link.csv");
  return {
      {"users", say("Watch a zipper table grow"),
       say("Eleven users, from June to August. Step through the daily jobs and two monthly close-outs."), "play",
       sourceIn("users"), "2019-06-20"},
      {"rerun", say("Rerun a bad day"),
       say("The log of June 28 was incomplete. See what it lacked, rerun across a close-out, and compare."), "rerun",
       sourceIn("users"), std::nullopt, true},
      {"broken", say("Debug a bad table"),
       say("A report has counted users twice since July. Find the bad partitions and the cause, and repair it."),
       "mistake", broken, std::nullopt},
      {"shop", say("Explore a larger table"),
       say("Three thousand customers over ten weeks. Find an id, zoom in, and query any day."), "search",
       sourceIn("shop"), std::nullopt},
  };
}

InputOptions emptySource() {
  InputOptions options = sourceIn("empty");
  options.loadedOn = "2019-06-23";
  options.until = "2019-07-07";
  return options;
}

std::optional<QString> sampleCorrection(const InputOptions& options) {
  if (options.changes.isEmpty() || !options.changes.front().startsWith(u":/samples/")) return std::nullopt;
  const QString path = QFileInfo(options.changes.front()).path() + "/corrected.csv";
  return QFileInfo::exists(path) ? std::optional(path) : std::nullopt;
}

}  // namespace zl
