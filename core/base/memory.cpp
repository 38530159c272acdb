#include "core/base/memory.h"

#include <QFile>
#include <atomic>
#include <chrono>
#include <optional>

#include "core/base/words.h"

namespace zl {
namespace {

constexpr qint64 megabyte = 1 << 20;

QByteArray contentsOf(const QString& path) {
  QFile file(path);
  return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

/// The number after `name` at the start of a line.
std::optional<qint64> numberIn(const QByteArray& text, const QByteArray& name = {}) {
  const qsizetype place = ('\n' + text).indexOf('\n' + name);
  bool isNumber = false;
  const qint64 number = text.mid(place + name.size(), 40).simplified().split(' ').front().toLongLong(&isNumber);
  return place >= 0 && isNumber ? std::optional(number) : std::nullopt;
}

qint64 usedBytes() { return numberIn(contentsOf("/proc/self/status"), "RssAnon:").value_or(0) * 1024; }

int capInMegabytes() { return qEnvironmentVariableIntValue("ZIPPERLAB_MEMORY_MB"); }

QString adviceText() {
  return capInMegabytes() > 0 ? say("ZIPPERLAB_MEMORY_MB sets a limit.") + u' ' + smallerWorkText() : smallerWorkText();
}

qint64 freeBytes() {
  qint64 least = std::numeric_limits<qint64>::max();
  const QByteArray machine = contentsOf("/proc/meminfo");
  if (const auto free = numberIn(machine, "MemAvailable:"))
    least = (*free + numberIn(machine, "SwapFree:").value_or(0)) * 1024;
  // A container, or any group above this process's, may have a limit of its own.
  QString folder = "/sys/fs/cgroup";
  for (const QString& group :
       QString::fromUtf8(contentsOf("/proc/self/cgroup")).section("0::", 1).trimmed().split(u'/')) {
    folder += u'/' + group;
    if (const auto limit = numberIn(contentsOf(folder + "/memory.max")))
      least = std::min(least, *limit - numberIn(contentsOf(folder + "/memory.stat"), "anon ").value_or(0));
  }
  if (const int cap = capInMegabytes(); cap > 0) least = std::min(least, cap * megabyte - usedBytes());
  return least;
}

}  // namespace

void requireMemory(std::size_t more) {
  const qint64 free = freeBytes();
  if (std::cmp_greater_equal(free, more)) return;
  const qint64 used = usedBytes();
  throw OutOfMemory(say("These inputs need at least %1 MB of memory, and %2 MB is free.",
                        (used + static_cast<qint64>(more)) / megabyte, (used + free) / megabyte) +
                    u' ' + adviceText());
}

void watchMemory() {
  using Clock = std::chrono::steady_clock;
  constexpr std::chrono::milliseconds pause(15);
  // More than the threads can fill between two looks.
  constexpr qint64 widestMargin = 192 * megabyte;
  static std::atomic<Clock::time_point> next = Clock::now() + pause;
  const Clock::time_point now = Clock::now();
  if (Clock::time_point due = next; now < due || !next.compare_exchange_strong(due, now + pause)) return;
  const qint64 free = freeBytes();
  if (free >= widestMargin) return;
  if (const qint64 all = usedBytes() + free; free < all / 16)
    throw OutOfMemory(say("This work needs more memory than the %1 MB that is free.", all / megabyte) + u' ' +
                      adviceText());
}

}  // namespace zl
