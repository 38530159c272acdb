#include "core/model/record.h"

#include "core/base/error.h"
#include "core/base/words.h"

namespace zl {

QString toText(RecordType type) {
  switch (type) {
    case RecordType::Insert: return say("insert");
    case RecordType::Update: return say("update");
    case RecordType::Delete: return say("delete");
    case RecordType::Upsert: return say("upsert");
    case RecordType::Loaded: return say("dimension row");
    case RecordType::Dumped: return say("row of the later dump");
    case RecordType::Before: return say("before image");
    case RecordType::Other:
    case RecordType::Stored: return say("stored row");
  }
  return {};
}

std::string_view wordFor(RecordType type) {
  if (type == RecordType::Insert) return "insert";
  if (type == RecordType::Delete) return "delete";
  return type == RecordType::Update ? "update" : "upsert";
}

void Record::refuseSize(bool isOfImage) {
  throw UserError(isOfImage ? say("A row may have up to %1 MB. Leave out its longest column.", 1 << (sizeBits - 20))
                            : say("Too many files are named one by one. Give their folder."));
}

void RecordArena::grow(std::size_t atLeast) {
  constexpr std::size_t smallest = 1 << 16;
  const std::size_t size = smallest << std::min<std::size_t>(blocks_.size(), 7);
  if (!blocks_.empty()) blocks_.back().resize(blocks_.back().size() - room_.size());
  room_ = blocks_.emplace_back(std::max(size, atLeast));
}

}  // namespace zl
