#include <gmock/gmock.h>
#include <xlsxwriter.h>

#include "core/base/error.h"
#include "core/io/read/table_reader.h"
#include "tests/support/scratch.h"

namespace zl::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

/// As a person would make it: shared strings, real numbers and dates, a title and a margin.
class Sheets : public testing::Test {
 protected:
  Sheets() {
    worksheet_write_string(sheet_, 0, 1, "Users, July", nullptr);
    for (lxw_col_t column = 1; const char* name : {"id", "value"})
      worksheet_write_string(sheet_, 2, column++, name, nullptr);
  }

  void addNumber(double number, const char* code) {
    lxw_format* format = workbook_add_format(book_);
    format_set_num_format(format, code);
    worksheet_write_number(sheet_, ++row_, 2, number, format);
    worksheet_write_string(sheet_, row_, 1, "9007199254740993", nullptr);
  }
  void addSheet(const char* name, const std::vector<const char*>& columns) {
    lxw_worksheet* sheet = workbook_add_worksheet(book_, name);
    for (lxw_col_t column = 0; const char* text : columns) worksheet_write_string(sheet, 0, column++, text, nullptr);
  }
  QString save() {
    EXPECT_EQ(workbook_close(book_), LXW_NO_ERROR);
    return scratch_.path("b.xlsx");
  }

 private:
  Scratch scratch_;
  lxw_workbook* book_ = workbook_new(qPrintable(scratch_.path("b.xlsx")));
  lxw_worksheet* sheet_ = workbook_add_worksheet(book_, "users");
  lxw_row_t row_ = 3;
};

TEST_F(Sheets, NumbersAndDatesReadAsTheyAreShown) {
  addNumber(43'647, "yyyy\"年\"m\"月\"d\"日\"");
  addNumber(43'647.403553241, "m/d/yy h:mm");
  addNumber(2'958'465, "[$-409]d-mmm-yy");
  addNumber(0.5, "h:mm");
  addNumber(1.25, "[h]:mm:ss");
  addNumber(7, "000");
  addNumber(1.5, "0.00");
  addNumber(1.505, "0.00");
  addNumber(0.1 + 0.2, "General");
  addNumber(123'456'789'012'345, "#,##0 \"days\"");
  std::vector<std::string> values;
  for (const std::string& row : openTable(save(), {})->firstRows(99)) {
    EXPECT_EQ(fieldAt(row, 0), "9007199254740993");
    values.emplace_back(fieldAt(row, 1));
  }
  EXPECT_THAT(values, ElementsAre("2019-07-01", "2019-07-01 09:41:07", "9999-12-31", "12:00:00", "30:00:00", "007",
                                  "1.50", "1.505", "0.3", "123456789012345"));
}

TEST_F(Sheets, AnIdThatTheSpreadsheetRoundedIsRefused) {
  addNumber(1.10101199003071e17, "General");
  EXPECT_THAT([&] { openTable(save(), {}); },
              ThrowsMessage<UserError>(HasSubstr("b.xlsx:5: in cell C5, the spreadsheet kept only 15")));
}

TEST_F(Sheets, OneOfSeveralMustBeNamed) {
  addSheet("日志 #2", {"id", "other"});
  const QString path = save();
  EXPECT_THAT([&] { openTable(path, {}); }, ThrowsMessage<UserError>(HasSubstr("b.xlsx#users")));
  EXPECT_THAT(tablesIn(path), ElementsAre(path + "#users", path + "#日志 #2"));
  EXPECT_THAT(openTable(path + "#日志 #2", {})->layout().columns, ElementsAre("id", "other"));
}

TEST_F(Sheets, OneThatHasOnlyNullsIsRefused) {
  addSheet("nulls", {"\\N", "\\N"});
  EXPECT_THAT([&] { openTable(save() + "#nulls", {}); }, ThrowsMessage<UserError>(HasSubstr("no columns")));
}

TEST_F(Sheets, NotesBesideATableAreReadOnlyByName) {
  addSheet("Read me", {"notes"});
  const QString path = save();
  EXPECT_THAT(openTable(path, {})->layout().columns, ElementsAre("id", "value"));
  EXPECT_THAT(openTable(path + "#Read me", {})->layout().columns, ElementsAre("notes"));
}

}  // namespace
}  // namespace zl::test
