#include "core/io/column_names.h"

#include <QStringList>

#include "core/base/words.h"
#include "core/model/date_text.h"

namespace zl {
namespace {

bool isAmong(const QString& word, QStringView words) { return words.split(u' ').contains(word); }

QStringView usualNames(Purpose purpose) {
  switch (purpose) {
    case Purpose::Key: return u"id 编号 主键";
    case Purpose::Type:
      return u"type op operation op_type change_type _change_type event_type dml_type binlog_type __op 操作类型 "
             u"变更类型 类型";
    case Purpose::Day: return u"pt_days pt_day dt ds pt snapshot_date 分区日期 业务日期 日期";
    case Purpose::Position: return u"seq offset pos position log_pos binlog_pos binlog_position lsn 序号";
    case Purpose::Partition: return u"dp dt ds pt pt_days pt_start pt_end";
    case Purpose::EventTime:
      return u"ts event_time event_ts op_time op_ts change_time commit_time _commit_timestamp snapshot_time "
             u"snapshot_at logged_at";
    case Purpose::Current:
      return u"is_current current_flag current_ind current_record current_row is_current_record is_current_flag "
             u"current_record_flag is_latest __current scd_current 是否当前 是否最新";
    case Purpose::VersionNumber: return u"scd_version dw_version version_number version_no version_num record_version";
    case Purpose::Version: return u"version row_version ver 版本 版本号";
    case Purpose::RowHash:
      return u"row_hash record_hash hash_diff hashdiff row_md5 scd_hash change_hash _dlt_id dbt_scd_id scd_id";
    case Purpose::LoadStamp: return u"dbt_updated_at _dlt_load_id";
    case Purpose::DeletedFlag:
      return u"is_deleted is_delete is_del deleted del_flag delete_flag _fivetran_deleted dbt_is_deleted 是否删除";
    case Purpose::Origin: return u"logged_at logged_in logged_position logged_transaction";
    case Purpose::LogFile: return u"file log_file binlog_file";
    case Purpose::ModifyTime:
      return u"modify_time modified_time update_time updated_at modified_at modified_on gmt_modified last_modified "
             u"修改时间 更新时间";
    case Purpose::Start:
      return u"start_date start_dt start_day begin_date valid_from dbt_valid_from __start_at _dlt_valid_from "
             u"dw_start_date dw_begin_date effective_from effective_date 开始日期 生效日期";
    case Purpose::End:
      return u"end_date end_dt end_day valid_to dbt_valid_to __end_at _dlt_valid_to dw_end_date effective_to "
             u"expiry_date 结束日期 失效日期";
  }
  return {};
}

}  // namespace

QString foldedName(std::string_view name) {
  return toText(name).trimmed().toCaseFolded().replace(u' ', u'_').replace(u'-', u'_');
}

std::optional<std::size_t> findName(const Names& names, std::string_view name) {
  const QString wanted = foldedName(name);
  for (std::size_t column = 0; column < names.size(); ++column) {
    if (foldedName(names[column]) == wanted) return column;
  }
  return std::nullopt;
}

std::vector<std::size_t> columnsFor(Purpose purpose, const Names& names) {
  std::vector<std::size_t> columns;
  for (std::size_t column = 0; column < names.size(); ++column) {
    if (isAmong(foldedName(names[column]), usualNames(purpose))) columns.push_back(column);
  }
  return columns;
}

std::string unusedName(std::string name, const Names& taken) {
  while (findName(taken, name)) name.insert(name.begin(), '_');
  return name;
}

QString listed(const Names& names) {
  constexpr std::size_t most = 20;
  QStringList parts;
  for (std::size_t at = 0; at < std::min(most, names.size()); ++at) parts << toText(names[at]);
  if (names.size() > most) parts << QStringLiteral("…");
  return parts.join(", ");
}

std::optional<RecordType> parseChangeType(std::string_view text) {
  const QString word = toText(text).trimmed().toLower();
  if (isAmong(word, u"insert inserted i c create +i add 新增 插入")) return RecordType::Insert;
  if (isAmong(word, u"update updated u +u update_after update_postimage modify 修改 更新")) return RecordType::Update;
  if (isAmong(word, u"delete deleted d -d remove 删除")) return RecordType::Delete;
  // A retraction is followed by the row's new image, or by nothing if its key changed.
  if (isAmong(word, u"-u update_before update_preimage")) return RecordType::Delete;
  if (isAmong(word, u"upsert replace r read bootstrap-insert")) return RecordType::Upsert;
  return std::nullopt;
}

}  // namespace zl
