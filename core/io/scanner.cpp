#include "core/io/scanner.h"

#include <algorithm>
#include <array>
#include <bit>

// Highway compiles this file once for each instruction set, and picks one at run time.
#define HWY_WANT_AVX3_DL
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/io/scanner.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace zl::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;
using Bits = std::uint64_t;

/// A bit for each of the next 64 bytes that equals `wanted`.
HWY_INLINE Bits matches(const char* bytes, char wanted) {
  const hn::CappedTag<std::uint8_t, 64> tag;
  Bits all = 0;
  for (std::size_t at = 0; at < 64; at += hn::Lanes(tag)) {
    const auto loaded = hn::LoadU(tag, reinterpret_cast<const std::uint8_t*>(bytes + at));
    Bits some = 0;
    hn::StoreMaskBits(tag, hn::Eq(loaded, hn::Set(tag, static_cast<std::uint8_t>(wanted))),
                      reinterpret_cast<std::uint8_t*>(&some));
    all |= some << at;
  }
  return all;
}

HWY_INLINE Bits runningParity(Bits bits) {
#if HWY_TARGET <= HWY_SSE4 && HWY_ARCH_X86
  const hn::Full128<Bits> tag;
  return hn::GetLane(hn::CLMulLower(hn::Set(tag, bits), hn::Set(tag, ~Bits{0})));
#else
  bits ^= bits << 1;
  bits ^= bits << 2;
  bits ^= bits << 4;
  bits ^= bits << 8;
  bits ^= bits << 16;
  return bits ^ (bits << 32);
#endif
}

/// Follows quoting from one run of 64 bytes to the next.
class QuoteState {
 public:
  HWY_INLINE Bits inside(Bits quotes, Bits separators) {
    for (;;) {
      const Bits within = runningParity(quotes) ^ carried_;
      const Bits mayOpenNext = separators | (quotes & ~within);
      const Bits strays = quotes & within & ~(mayOpenNext << 1 | mayOpenFirst_);
      if (HWY_LIKELY(strays == 0)) {
        carried_ = Bits{0} - (within >> 63);
        mayOpenFirst_ = mayOpenNext >> 63;
        return within;
      }
      quotes ^= strays & (Bits{0} - strays);
    }
  }

 private:
  Bits carried_ = 0;
  Bits mayOpenFirst_ = 1;
};

HWY_INLINE Bits validBits(std::size_t remaining) { return remaining >= 64 ? ~Bits{0} : (Bits{1} << remaining) - 1; }

/// Any number if there is none. Told as std::countr_zero is, GCC would branch on that, and mispredict it all the time.
HWY_INLINE std::uint32_t lowestBit(Bits bits) {
#if HWY_TARGET <= HWY_AVX2 && HWY_ARCH_X86_64
  return static_cast<std::uint32_t>(_tzcnt_u64(bits));
#else
  return static_cast<std::uint32_t>(std::countr_zero(bits | Bits{1} << 63));
#endif
}

/// Stores `first` plus the place of each set bit, and then some waste.
HWY_INLINE void storeOffsets(Bits bits, std::uint32_t first, std::uint32_t* HWY_RESTRICT out) {
#if HWY_TARGET == HWY_AVX3_DL
  if (HWY_LIKELY(std::popcount(bits) <= 16)) {
    const hn::Full512<std::uint32_t> tag;
    const hn::Full512<std::uint8_t> bytes;
    const auto places = hn::CompressBits(hn::Iota(bytes, 0), reinterpret_cast<const std::uint8_t*>(&bits));
    return hn::StoreU(hn::Add(hn::PromoteTo(tag, hn::LowerHalf(hn::LowerHalf(places))), hn::Set(tag, first)), tag, out);
  }
#endif
  // Below AVX-512, Highway compresses through a table that GCC copies at every call, which is ten times slower.
  // Without `volatile` it gathers these stores into a vector, which is slower too.
  volatile std::uint32_t* next = out;
  do {
    HWY_UNROLL(8)
    for (int slot = 0; slot < 8; ++slot) {
      *next++ = first + lowestBit(bits);
      bits &= bits - 1;
    }
  } while (bits != 0);
}

HWY_INLINE std::uint32_t* withRoom(Buffer<std::uint32_t>& list, std::size_t size) {
  if (HWY_UNLIKELY(list.size() < size)) list.resize(size + size / 2);
  return list.data();
}

struct Ends {
  Bits fields;
  Bits rows;
};

template <bool isCsv>
HWY_INLINE Ends findEnds(const char* bytes, Bits valid, Separators separators, QuoteState& quoting, Bits& awkward) {
  const Bits quotes = matches(bytes, '"') & valid;
  const Bits newlines = matches(bytes, separators.row);
  const Bits both = (matches(bytes, separators.field) | newlines) & valid;
  const Bits ends = both & ~quoting.inside(isCsv || separators.quotes ? quotes : 0, both);
  awkward = quotes | matches(bytes, '\r') | (isCsv ? 0 : matches(bytes, ',') | matches(bytes, '\\'));
  return {ends, newlines & ends};
}

/// Finding the ends and listing them are loops of their own, each short enough for the processor to overlap its turns.
template <bool isCsv>
HWY_INLINE void scanAs(std::string_view text, Separators separators, TextIndex& index) {
  Bits* HWY_RESTRICT awkward = index.awkward.data();
  std::uint32_t fields = 0;
  index.rowCount = 0;
  QuoteState quoting;
  std::array<Ends, 64> batch;
  for (std::uint32_t at = 0; at < text.size();) {
    const std::size_t whole = std::min(batch.size(), (text.size() - at) / 64);
    const char* bytes = text.data() + at;
    for (std::size_t run = 0; run < whole; ++run)
      batch[run] = findEnds<isCsv>(bytes + 64 * run, ~Bits{0}, separators, quoting, *awkward++);
    if (whole == 0) batch[0] = findEnds<isCsv>(bytes, validBits(text.size() - at), separators, quoting, *awkward++);

    const std::size_t mostInBatch = 64 * (batch.size() + 1);
    std::uint32_t* HWY_RESTRICT starts = withRoom(index.fieldStarts, fields + mostInBatch) + 1;
    std::uint32_t* HWY_RESTRICT rowEnds = withRoom(index.rowEnds, index.rowCount + mostInBatch) + index.rowCount;
    for (std::size_t run = 0; run < std::max<std::size_t>(whole, 1); ++run, at += 64) {
      auto [ends, newlines] = batch[run];
      // This writes even if no row ends here, as a wasted store costs less than a mispredicted branch.
      std::uint32_t* rowEnd = rowEnds;
      rowEnds += std::popcount(newlines);
      do {
        *rowEnd++ = fields + static_cast<std::uint32_t>(std::popcount(ends & (newlines ^ (newlines - 1))));
        newlines &= newlines - 1;
      } while (newlines != 0);
      storeOffsets(ends, at + 1, starts + fields);
      fields += static_cast<std::uint32_t>(std::popcount(ends));
    }
    index.rowCount = static_cast<std::size_t>(rowEnds - index.rowEnds.data());
  }
  *awkward = 0;
}

void scanInto(std::string_view text, Separators separators, TextIndex& index) {
  separators.field == ',' && separators.quotes ? scanAs<true>(text, separators, index)
                                               : scanAs<false>(text, separators, index);
}

bool hasOnly(std::string_view text, std::size_t commas, std::size_t backslashes) {
  Bits awkward = 0;
  for (std::size_t at = 0; at < text.size(); at += 64) {
    const char* bytes = text.data() + at;
    const Bits valid = validBits(text.size() - at);
    awkward |= (matches(bytes, '"') | matches(bytes, '\n') | matches(bytes, '\r')) & valid;
    commas -= static_cast<std::size_t>(std::popcount(matches(bytes, ',') & valid));
    backslashes -= static_cast<std::size_t>(std::popcount(matches(bytes, '\\') & valid));
  }
  return (awkward | commas | backslashes) == 0;
}

std::size_t countMatches(std::string_view text, char byte) {
  const hn::ScalableTag<std::uint8_t> tag;
  const std::size_t lanes = hn::Lanes(tag);
  const hn::Repartition<std::uint64_t, decltype(tag)> sums;
  std::size_t count = 0;
  std::size_t at = 0;
  // Each lane counts for itself, for as long as a byte can hold that.
  for (constexpr std::size_t turns = 128; at + turns * lanes <= text.size();) {
    auto counts = hn::Zero(tag);
    HWY_UNROLL(4)
    for (std::size_t turn = 0; turn < turns; ++turn, at += lanes) {
      const auto loaded = hn::LoadU(tag, reinterpret_cast<const std::uint8_t*>(text.data() + at));
      counts = hn::Sub(counts, hn::VecFromMask(tag, hn::Eq(loaded, hn::Set(tag, static_cast<std::uint8_t>(byte)))));
    }
    count += hn::GetLane(hn::SumOfLanes(sums, hn::SumsOf8(counts)));
  }
  for (; at < text.size(); at += 64) {
    count += static_cast<std::size_t>(std::popcount(matches(text.data() + at, byte) & validBits(text.size() - at)));
  }
  return count;
}

}  // namespace zl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace zl {
HWY_EXPORT(scanInto);
HWY_EXPORT(hasOnly);
HWY_EXPORT(countMatches);

void scan(std::string_view text, Separators separators, TextIndex& index) {
  index.awkward.resize(text.size() / 64 + 2);
  if (index.fieldStarts.empty()) index.fieldStarts.push_back(0);
  HWY_DYNAMIC_DISPATCH(scanInto)(text, separators, index);
}

bool isPlainImage(std::string_view text, std::size_t commas, std::size_t backslashes) {
  return HWY_DYNAMIC_DISPATCH(hasOnly)(text, commas, backslashes);
}

std::size_t countByte(std::string_view text, char byte) { return HWY_DYNAMIC_DISPATCH(countMatches)(text, byte); }

std::size_t wholeRowsSize(std::string_view text, Separators separators, TextIndex& scratch) {
  const std::size_t lastBreak = text.rfind(separators.row);
  if (lastBreak == std::string_view::npos) return 0;
  if (!separators.quotes || text.find('"') == std::string_view::npos) return lastBreak + 1;

  // A lone quote after ordinary text and before a separator is a closing quote or a stray one. Either way, what
  // follows it is outside quotes.
  const auto separates = [&](char byte) { return byte == separators.field || byte == separators.row; };
  constexpr std::size_t lookBack = 8192;
  for (std::size_t at = lastBreak; at >= 2 && lastBreak - at < lookBack; --at) {
    if (text[at - 1] != '"' || !separates(text[at]) || separates(text[at - 2]) || text[at - 2] == '"') continue;
    scan(text.substr(at), separators, scratch);
    if (scratch.rowCount > 0) return at + scratch.finishedSize();
  }
  scan(text, separators, scratch);
  return scratch.finishedSize();
}

}  // namespace zl
#endif
