#include "core/io/columnar/load_plugin.h"

#include <QCoreApplication>
#include <QLibrary>

#include "core/base/error.h"
#include "core/base/progress.h"
#include "core/base/words.h"

namespace zl {
namespace {

struct Loaded {
  const ColumnarPlugin* plugin = nullptr;
  QString whyNot;
};

const Loaded& loaded() {
  static const Loaded once = [] {
    QLibrary library(QCoreApplication::applicationDirPath() + "/../lib/zipperlab/common/zipperlab_columnar");
    const auto entry = reinterpret_cast<const ColumnarPlugin* (*)()>(library.resolve("zipperlabColumnarPlugin"));
    return Loaded{entry ? entry() : nullptr, library.errorString()};
  }();
  return once;
}

}  // namespace

const ColumnarPlugin& columnarPlugin(const QString& path) {
  if (loaded().plugin) return *loaded().plugin;
  throw UserError(path, 0,
                  say("Parquet and ORC need Apache Arrow, which this build lacks. Put micromamba, mamba or conda on "
                      "PATH and run installer/build.sh again. (%1)",
                      loaded().whyNot));
}

bool hasColumnarPlugin() { return loaded().plugin != nullptr; }

std::optional<QString> libraryFailure(const std::function<void()>& work) {
  try {
    work();
  } catch (const UserError&) {
    throw;
  } catch (const Cancelled&) {
    throw;
  } catch (const std::exception& error) {
    QString text = QString::fromUtf8(error.what()).simplified();
    return text.endsWith(u'.') ? text.chopped(1) : text;
  }
  return std::nullopt;
}

}  // namespace zl
