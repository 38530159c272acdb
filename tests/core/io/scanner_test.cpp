#include "core/io/scanner.h"

#include <gmock/gmock.h>
#include <hwy/targets.h>

#include <random>

namespace zl::test {
namespace {

struct Split {
  std::vector<std::uint32_t> fieldStarts{0};
  std::vector<std::uint32_t> rowEnds;
};

Split splitByteByByte(std::string_view text) {
  Split split;
  bool inside = false;
  bool mayOpen = true;
  for (std::uint32_t at = 0; at < text.size(); ++at) {
    const bool closes = inside && text[at] == '"';
    const bool separates = !inside && (text[at] == ',' || text[at] == '\n');
    inside = inside ? !closes : text[at] == '"' && mayOpen;
    mayOpen = closes || separates;
    if (separates) split.fieldStarts.push_back(at + 1);
    if (separates && text[at] == '\n')
      split.rowEnds.push_back(static_cast<std::uint32_t>(split.fieldStarts.size() - 1));
  }
  return split;
}

TEST(Scanner, AgreesWithAPlainLoopOnEveryInstructionSet) {
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    for (unsigned seed = 0; seed < 1500; ++seed) {
      std::mt19937 random(seed);
      const std::string alphabet = std::string(random() % 30, 'x') + ",,\n" + std::string(random() % 3, '"');
      std::string padded(random() % 400 + scanPadding, ' ');
      for (char& byte : padded) byte = alphabet[random() % alphabet.size()];
      const std::string_view text(padded.data(), padded.size() - scanPadding);
      const Split expected = splitByteByByte(text);

      TextIndex index;
      scan(text, {}, index);
      SCOPED_TRACE(std::string(hwy::TargetName(target)) + " seed " + std::to_string(seed));
      ASSERT_EQ(std::vector(index.rowEnds.data(), index.rowEnds.data() + index.rowCount), expected.rowEnds);
      ASSERT_TRUE(std::equal(expected.fieldStarts.begin(), expected.fieldStarts.end(), index.fieldStarts.begin()));
      ASSERT_EQ(wholeRowsSize(text, {}, index),
                expected.rowEnds.empty() ? 0 : expected.fieldStarts[expected.rowEnds.back()]);
      ASSERT_EQ(countByte(text, '\n'), static_cast<std::size_t>(std::ranges::count(text, '\n')));
    }
  }
  hwy::SetSupportedTargetsForTest(0);
}

}  // namespace
}  // namespace zl::test
