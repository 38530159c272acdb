#include "core/io/log/binlog/binlog_file.h"

#include <QDir>
#include <QRegularExpression>
#include <QVersionNumber>

#include "core/base/error.h"
#include "core/base/words.h"

namespace zl {
namespace {

/// mysql-bin.000012
struct Numbered {
  QString path;
  QString stem;
  qlonglong number = -1;
  qsizetype digits = 0;

  explicit Numbered(const QString& file) : path(file), stem(file) {
    static const QRegularExpression form(QStringLiteral(R"(^(.*\.)(\d{1,18})(\.\w+)?$)"));
    const QRegularExpressionMatch parts = form.match(QFileInfo(file).fileName());
    if (!parts.hasMatch()) return;
    stem = parts.captured(1);
    number = parts.captured(2).toLongLong();
    digits = parts.capturedLength(2);
  }

  QString successor() const { return stem + QString::number(number + 1).rightJustified(digits, u'0'); }
  QString folder() const { return QFileInfo(path).absolutePath(); }
};

/// Folders whose numbers overlap are of different servers, as shards may be. Otherwise they continue each other.
std::vector<std::vector<Numbered>> sequencesOf(const QStringList& paths) {
  std::map<QString, std::vector<Numbered>> byStem;
  for (const QString& path : paths) byStem[Numbered(path).stem].emplace_back(path);
  std::vector<std::vector<Numbered>> sequences;
  for (auto& [stem, files] : byStem) {
    std::ranges::stable_sort(files, {}, &Numbered::number);
    if (std::ranges::adjacent_find(files, {}, &Numbered::number) == files.end()) {
      sequences.push_back(files);
      continue;
    }
    std::map<QString, std::vector<Numbered>> byFolder;
    for (const Numbered& file : files) byFolder[file.folder()].push_back(file);
    for (auto& [folder, some] : byFolder) sequences.push_back(std::move(some));
  }
  return sequences;
}

}  // namespace

QString damagedEventText() { return say("this event is damaged. Copy the file from the server again, as binary."); }

BinlogFile::BinlogFile(const LogFiles& files, std::uint32_t part, Progress& progress)
    : files_(&files),
      part_(part),
      stream_(openInput(files.paths[part]), {}),
      events_([this, &progress](Buffer<char>& bytes) {
        progress.report(stream_.bytesRead(), stream_.fileSize());
        return stream_.readInto(bytes, stream_.bytesRead() == 0 ? 1 << 12 : 1 << 18);
      }) {
  const std::string_view mark = events_.take(binlogMark.size());
  if (mark == encryptedBinlogMark)
    refuse(0,
           say("this log is encrypted. Fetch it with mysqlbinlog --read-from-remote-server --raw, which decrypts it."));
  if (mark != binlogMark) refuse(0, say("this is no binary log, as the other files are. Leave it out."));
  const std::optional<Event> first = read();
  if (first && first->type != EventType::FormatDescription) refuse(first->position, damagedEventText());
  time_ = first ? first->time : 0;
}

void BinlogFile::refuse(std::uint64_t position, const QString& why) const {
  files_->refuse({{}, position, part_}, why);
}

void BinlogFile::describeWith(const Event& event) {
  ByteReader body(event.bytes.substr(Event::headerSize));
  const QString version = QString::fromLatin1(std::string(body.take(57).substr(2, 50)).c_str());
  const QVersionNumber number = QVersionNumber::fromString(version);
  server_ =
      version.contains(u"MariaDB") ? Server::MariaDb : (number.majorVersion() < 8 ? Server::Mysql5 : Server::Mysql8);
  const bool mayHaveChecksums = server_ == Server::MariaDb || number >= QVersionNumber(5, 6, 1);
  hasChecksums_ = mayHaveChecksums && event.bytes[event.bytes.size() - 5] != 0;
}

std::optional<Event> BinlogFile::read() {
  const std::uint64_t position = events_.position();
  try {
    const std::optional<Event> event = events_.next();
    if (event && event->type == EventType::FormatDescription) describeWith(*event);
    if (event && hasChecksums_ && !event->hasRightChecksum())
      refuse(position, say("this event's checksum is wrong. Copy the file from the server again, as binary."));
    return event;
  } catch (const Damaged&) {
    refuse(position, damagedEventText());
  }
}

std::optional<Event> BinlogFile::next() {
  std::optional<Event> event = read();
  while (event && event->type == EventType::FormatDescription) event = read();
  if (event && event->type == EventType::StartEncryption)
    refuse(0,
           say("this log is encrypted. Fetch it with mysqlbinlog --read-from-remote-server --raw, which decrypts it."));
  if (event) isClosed_ = event->type == EventType::Rotate || event->type == EventType::Stop;
  return event;
}

bool BinlogFile::continuesInNext() const {
  const Numbered own(files_->paths[part_]);
  const Numbered following(files_->paths.value(part_ + 1));
  return following.stem == own.stem && following.number == own.number + 1;
}

void putInSequence(LogFiles& files) {
  std::multimap<std::uint32_t, std::vector<Numbered>> byStart;
  std::map<QByteArray, QString> byHead;
  for (std::vector<Numbered>& sequence : sequencesOf(files.paths)) {
    for (std::size_t at = 0; at < sequence.size(); ++at) {
      const Numbered& file = sequence[at];
      // The first events name the server, the second that the file was begun in, and the transactions before it.
      const auto [twin, isNew] =
          byHead.emplace(openInput(file.path)->read(1 << 12) + QByteArray::number(file.number), file.path);
      if (!isNew) throw UserError(file.path, 0, say("this is the same log as %1. Leave one out.", twin->second));
      if (at == 0 || file.number == sequence[at - 1].number + 1) continue;
      throw UserError(
          file.path, 0,
          say("the log's file before this one, %1, is missing. Add it, or leave out all on one side of the gap.",
              sequence[at - 1].successor()));
    }
    Progress quiet;
    const LogFiles first{{sequence.front().path}, true};
    const std::uint32_t start = BinlogFile(first, 0, quiet).time();
    byStart.emplace(start, std::move(sequence));
  }
  files.paths.clear();
  for (const auto& [start, sequence] : byStart) {
    for (const Numbered& file : sequence) files.paths << file.path;
  }
}

}  // namespace zl
