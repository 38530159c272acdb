#include "core/io/log/binlog/events.h"

#include <zlib.h>
#include <zstd.h>

#include <QtEndian>
#include <algorithm>
#include <array>
#include <memory>

namespace zl {
namespace {

/// No server sends a packet of over 1 GB, but an update has two images.
constexpr std::uint64_t largestEvent = (std::uint64_t{2} << 30) + 4096;

}  // namespace

bool Event::isHarmless() const {
  // Variables and blocks for statements, heartbeats, the SQL of row events, and lists of earlier transactions.
  constexpr std::array harmless{3, 4, 5, 9, 11, 13, 14, 17, 27, 28, 29, 35, 36, 37, 41, 161, 163};
  constexpr unsigned ignorable = 0x80;
  return (flags & ignorable) != 0 || std::ranges::count(harmless, static_cast<int>(type)) > 0;
}

bool Event::hasRightChecksum() const {
  if (bytes.size() < headerSize + 4) return false;
  const auto add = [](uLong sum, std::string_view some) {
    return crc32_z(sum, reinterpret_cast<const Bytef*>(some.data()), some.size());
  };
  const std::string_view covered = bytes.substr(0, bytes.size() - 4);
  const auto stated = qFromLittleEndian<std::uint32_t>(covered.data() + covered.size());
  if (type != EventType::FormatDescription) return add(0, covered) == stated;
  // The server marks a file as in use after it has summed this event.
  std::string closed(covered);
  closed[17] = static_cast<char>(closed[17] & ~1);
  return add(0, closed) == stated;
}

bool EventStream::has(std::size_t count) {
  while (bytes_.size() - begin_ < count) {
    bytes_.erase(bytes_.begin(), bytes_.begin() + static_cast<std::ptrdiff_t>(std::exchange(begin_, 0)));
    if (!fill_(bytes_)) return bytes_.size() >= count;
  }
  return true;
}

std::string_view EventStream::take(std::size_t count) {
  if (!has(count)) return {};
  position_ += count;
  return {bytes_.data() + std::exchange(begin_, begin_ + count), count};
}

std::optional<Event> EventStream::next() {
  if (!has(Event::headerSize)) return std::nullopt;
  const char* header = bytes_.data() + begin_;
  Event event{qFromLittleEndian<std::uint32_t>(header), static_cast<EventType>(header[4]),
              qFromLittleEndian<std::uint32_t>(header + 5), qFromLittleEndian<std::uint16_t>(header + 17), position_};
  const auto size = qFromLittleEndian<std::uint32_t>(header + 9);
  const auto end = qFromLittleEndian<std::uint32_t>(header + 13);
  requireWhole(size >= Event::headerSize && size <= largestEvent);
  event.bytes = take(size);
  if (!event.bytes.empty()) return event;
  // A length that is wrong would look like the end of the file, but the header also says where the event ends.
  requireWhole(end == 0 || end == static_cast<std::uint32_t>(position_ + size));
  return std::nullopt;
}

EventStream eventsInPayload(std::string_view body) {
  constexpr std::uint64_t compressionField = 2;
  constexpr std::uint64_t zstd = 0;
  ByteReader reader(body);
  bool isCompressed = true;
  for (std::uint64_t field = 0; (field = reader.packed()) != 0;) {
    ByteReader value(reader.takePacked());
    if (field == compressionField) isCompressed = value.packed() == zstd;
  }
  ZSTD_inBuffer input{reader.rest().data(), reader.rest().size(), 0};
  // Making a context takes longer than most transactions do.
  thread_local const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
  ZSTD_DCtx_reset(context.get(), ZSTD_reset_session_only);
  return EventStream([input, isCompressed](Buffer<char>& bytes) mutable {
    if (!isCompressed) {
      const auto* first = static_cast<const char*>(input.src);
      bytes.insert(bytes.end(), first + std::exchange(input.pos, input.size), first + input.size);
      return false;
    }
    const std::size_t before = bytes.size();
    bytes.resize(before + std::clamp<std::size_t>(8 * input.size, 1 << 10, 1 << 18));
    ZSTD_outBuffer output{bytes.data(), bytes.size(), before};
    const std::size_t left = ZSTD_decompressStream(context.get(), &output, &input);
    const bool isFull = output.pos == bytes.size();
    bytes.resize(output.pos);
    requireWhole(ZSTD_isError(left) == 0 && (left == 0 || isFull || input.pos < input.size || output.pos == before));
    return isFull || input.pos < input.size;
  });
}

// The first byte says how many bytes the plain size takes, and whether the stream is without zlib's header.
std::string inflated(std::string_view bytes) {
  constexpr std::uint64_t bestRatio = 1032;
  ByteReader reader(bytes);
  const std::uint8_t form = reader.byte();
  const std::uint64_t size = reader.big(form & 7);
  requireWhole(size <= std::min(largestEvent, bestRatio * bytes.size()));
  std::string plain(size, '\0');
  z_stream stream{.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(reader.rest().data())),
                  .avail_in = static_cast<uInt>(reader.rest().size()),
                  .next_out = reinterpret_cast<Bytef*>(plain.data()),
                  .avail_out = static_cast<uInt>(size)};
  if (inflateInit2(&stream, (form & 8) != 0 ? -MAX_WBITS : MAX_WBITS) != Z_OK) throw std::bad_alloc();
  const int status = inflate(&stream, Z_FINISH);
  inflateEnd(&stream);
  requireWhole(status == Z_STREAM_END && stream.avail_out == 0);
  return plain;
}

std::string expandedColumn(std::string_view bytes) {
  if (bytes.empty()) return {};
  return bytes.front() == 0 ? std::string(bytes.substr(1)) : inflated(bytes);
}

}  // namespace zl
