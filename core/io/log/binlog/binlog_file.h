#pragma once

#include "core/io/log/binlog/events.h"
#include "core/io/log/log_source.h"
#include "core/io/read/text_stream.h"

// Everything here throws UserError.
namespace zl {

inline constexpr std::string_view binlogMark = "\376bin";
inline constexpr std::string_view encryptedBinlogMark = "\375bin";

QString damagedEventText();

/// The checked events of one of a log's files.
class BinlogFile {
 public:
  BinlogFile(const LogFiles& files, std::uint32_t part, Progress& progress);

  /// Each is valid until the next call.
  std::optional<Event> next();
  std::string_view bodyOf(const Event& event) const {
    return event.bytes.substr(Event::headerSize, event.bytes.size() - Event::headerSize - (hasChecksums_ ? 4 : 0));
  }

  Server server() const { return server_; }
  /// When it was begun.
  std::uint32_t time() const { return time_; }
  std::uint64_t position() const { return events_.position(); }
  /// Whether the log's next file is this one's successor.
  bool continuesInNext() const;
  /// These two tell once all events are read.
  bool endsMidEvent() const { return events_.hasRest(); }
  bool isClosed() const { return isClosed_; }

 private:
  std::optional<Event> read();
  void describeWith(const Event& event);
  [[noreturn]] void refuse(std::uint64_t position, const QString& why) const;

  const LogFiles* files_;
  std::uint32_t part_;
  TextStream stream_;
  EventStream events_;
  bool hasChecksums_ = false;
  Server server_ = Server::Mysql8;
  bool isClosed_ = false;
  std::uint32_t time_ = 0;
};

/// Sorts the files by their numbers, and several servers' by when each begins. Refuses a gap or a file given twice.
void putInSequence(LogFiles& files);

}  // namespace zl
