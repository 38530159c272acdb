#pragma once

#include "core/model/dataset.h"

namespace zl {

void packRecord(const Record& record, ByteSink& out);

/// Takes records off packed bytes, and checks that each could belong to these inputs. Throws Damaged.
class RecordUnpacker {
 public:
  RecordUnpacker(std::string_view bytes, const Inputs& inputs) : rest_(bytes), inputs_(&inputs) {}

  bool atEnd() const { return rest_.empty(); }
  Record* next(std::uint32_t file, RecordArena& arena);

 private:
  std::string_view rest_;
  const Inputs* inputs_;
};

/// Whether a row could have these dates.
bool isStorable(Interval interval, const Conventions& conventions);

}  // namespace zl
