#include "core/io/log/binlog/wire_values.h"

#include <fmt/format.h>

#include <array>
#include <bit>
#include <cmath>

#include "core/io/log/binlog/table_map.h"
#include "core/io/log/server_text.h"
#include "core/model/date_text.h"
#include "core/model/typed_text.h"

namespace zl {
namespace {

class JsonPrinter {
 public:
  /// Offsets could make many members share one value, so the text is held to what the bytes could honestly give.
  JsonPrinter(ByteSink& out, std::size_t size, Server server)
      : out_(&out), longest_(out.size() + 16 * size + 64), server_(server) {}

  void print(std::uint8_t type, ByteReader value, int depth) {
    constexpr int deepest = 100;
    requireWhole(depth <= deepest && out_->size() <= longest_);
    switch (type) {
      case 0:
      case 1:
      case 2:
      case 3: return printMembers(type < 2, type % 2 == 0 ? 2 : 4, value.rest(), depth);
      case 4: {
        const std::uint8_t literal = value.byte();
        return out_->append(literal == 0 ? "null" : (literal == 1 ? "true" : "false"));
      }
      case 5:
      case 7:
      case 9: return appendInteger(*out_, value.signedLittle(std::size_t{2} << (type - 5) / 2), {});
      case 6:
      case 8:
      case 10: return out_->append(std::to_string(value.little(std::size_t{2} << (type - 6) / 2)));
      case 11: return printDouble(std::bit_cast<double>(value.little(8)));
      case 12: return printString(takeSized(value));
      case 15: {
        const std::uint8_t wireType = value.byte();
        return printOpaque(wireType, ByteReader(takeSized(value)));
      }
      default: throw Damaged();
    }
  }

 private:
  static std::string_view takeSized(ByteReader& reader) {
    std::uint64_t size = 0;
    for (int shift = 0;; shift += 7) {
      const std::uint64_t byte = reader.byte();
      requireWhole(shift < 35);
      size |= (byte & 0x7F) << shift;
      if (byte < 0x80) return reader.take(size);
    }
  }

  void printMembers(bool isObject, std::size_t width, std::string_view bytes, int depth) {
    const auto from = [&](std::uint64_t offset) {
      ByteReader reader(bytes);
      reader.take(offset);
      return reader;
    };
    const std::uint64_t count = from(0).little(width);
    ByteReader keys = from(2 * width);
    ByteReader values = from(2 * width + (isObject ? count * (width + 2) : 0));
    out_->append(isObject ? '{' : '[');
    for (std::uint64_t member = 0; member < count; ++member) {
      if (member > 0) out_->append(", ");
      if (isObject) {
        ByteReader key = from(keys.little(width));
        printString(key.take(keys.little(2)));
        out_->append(": ");
      }
      const std::uint8_t type = values.byte();
      ByteReader entry(values.take(width));
      const bool isInline = type >= 4 && type <= (width == 2 ? 6 : 8);
      print(type, isInline ? entry : from(entry.little(width)), depth + 1);
    }
    out_->append(isObject ? '}' : ']');
  }

  void printString(std::string_view text) {
    out_->append('"');
    for (const char byte : text) {
      if (const std::size_t named = std::string_view("\"\\\b\f\n\r\t").find(byte); named != std::string_view::npos) {
        out_->append('\\');
        out_->append("\"\\bfnrt"[named]);
      } else if (static_cast<unsigned char>(byte) < ' ') {
        out_->append(fmt::format("\\u{:04x}", static_cast<int>(byte)));
      } else {
        out_->append(byte);
      }
    }
    out_->append('"');
  }

  void printDouble(double value) {
    const std::size_t begin = out_->size();
    appendReal(*out_, value, {.kind = ColumnType::Kind::Double, .isMysql = true});
    if (server_ != Server::Mysql5 && out_->view().find_first_of(".e", begin) == std::string_view::npos)
      out_->append(".0");
  }

  void printOpaque(std::uint8_t number, ByteReader value) {
    const auto type = static_cast<WireType>(number);
    if (type == WireType::Decimal) {
      const int precision = value.byte();
      const int scale = value.byte();
      return appendPackedDecimal(*out_, value.take(decimalWidth(precision, scale)), precision, scale);
    }
    out_->append('"');
    if (type == WireType::OldTime) {
      appendPackedTime(*out_, value.signedLittle(8), 6);
    } else if (type == WireType::Date || type == WireType::OldDateTime || type == WireType::OldTimestamp) {
      const std::uint64_t packed = value.little(8);
      const WireTime time = WireTime::unpack(packed >> 24, static_cast<std::int64_t>(packed & 0xFF'FFFF));
      type == WireType::Date ? time.appendDate(*out_) : time.appendDateTime(*out_, 6);
    } else {
      out_->append(fmt::format("base64:type{}:", number));
      appendBinary(*out_, value.rest());
    }
    out_->append('"');
  }

  ByteSink* out_;
  std::size_t longest_;
  Server server_;
};

}  // namespace

// Nine digits take four bytes. The first bit is set for a positive number, and a negative one has every bit flipped.
void appendPackedDecimal(ByteSink& out, std::string_view bytes, int precision, int scale) {
  const bool isNegative = (bytes.front() & 0x80) == 0;
  std::array<char, 96> digits{};
  int count = 0;
  ByteReader reader(bytes);
  const auto takeDigits = [&](int wanted) {
    if (wanted == 0) return;
    const auto width = static_cast<std::size_t>(std::min(4, (wanted + 1) / 2));
    std::uint64_t group = reader.big(width) ^ (count == 0 ? std::uint64_t{0x80} << (8 * width - 8) : 0);
    if (isNegative) group ^= (std::uint64_t{1} << 8 * width) - 1;
    putDigits(&digits[count], wanted, static_cast<std::int64_t>(group));
    count += wanted;
  };
  const int whole = precision - scale;
  takeDigits(whole % 9);
  for (int group = whole / 9 + scale / 9; group > 0; --group) takeDigits(9);
  takeDigits(scale % 9);

  const std::string_view text(digits.data(), count);
  const std::size_t first = text.find_first_not_of('0');
  if (isNegative && first != std::string_view::npos) out.append('-');
  out.append(std::cmp_less(first, whole) ? text.substr(first, whole - first) : "0");
  if (scale == 0) return;
  out.append('.');
  out.append(text.substr(whole));
}

WireTime WireTime::unpack(std::uint64_t fields, std::int64_t micros) {
  const auto bits = [&](int from, int count) {
    return static_cast<std::int64_t>(fields >> from & ((1U << count) - 1));
  };
  return {bits(22, 17) / 13, bits(22, 17) % 13, bits(17, 5), bits(12, 5), bits(6, 6), bits(0, 6), micros};
}

void WireTime::appendDate(ByteSink& out) const {
  char* text = out.extend(10);
  putDigits(text, 4, year);
  putDigits(text + 5, 2, month);
  putDigits(text + 8, 2, day);
  text[4] = text[7] = '-';
}

void WireTime::appendDateTime(ByteSink& out, int scale) const {
  appendDate(out);
  out.append(' ');
  appendClock(out, ((hour * 60 + minute) * 60 + second) * Moment::perSecond + micros, 0, scale);
}

void appendPackedTime(ByteSink& out, std::int64_t packed, int scale) {
  const auto size =
      static_cast<std::int64_t>((packed < 0 ? 0 - static_cast<std::uint64_t>(packed) : packed) << 16 >> 16);
  const std::int64_t seconds = (size >> 36 & 1023) * 3600 + (size >> 30 & 63) * 60 + (size >> 24 & 63);
  const std::int64_t micros = seconds * Moment::perSecond + (size & 0xFF'FFFF);
  appendDuration(out, packed < 0 ? -micros : micros, scale);
}

void appendBinaryJson(ByteSink& out, std::string_view bytes, Server server) {
  if (bytes.empty()) return out.append("null");
  JsonPrinter(out, bytes.size(), server)
      .print(static_cast<std::uint8_t>(bytes.front()), ByteReader(bytes.substr(1)), 0);
}

}  // namespace zl
