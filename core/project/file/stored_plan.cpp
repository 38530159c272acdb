#include "core/project/file/stored_plan.h"

#include <QtEndian>
#include <algorithm>

#include "core/project/file/stored_form.h"
#include "core/project/file/stored_records.h"

namespace zl {
namespace {

const QStringList jobKinds{"open", "load", "daily", "close-out", "rewind", "skipped", "repair"};
constexpr std::size_t repairHeadSize = 8 + 8 + 4 + 4 + 1;

QString packRepair(const ListedRows& rows) {
  ByteSink bytes;
  for (const ListedRow& listed : rows) {
    char* head = bytes.extend(repairHeadSize);
    qToLittleEndian(listed.row.interval.start.micros(), head);
    qToLittleEndian(listed.row.interval.end.micros(), head + 8);
    qToLittleEndian(listed.key, head + 16);
    qToLittleEndian<std::uint32_t>(listed.row.record->file, head + 20);
    head[24] = static_cast<char>(listed.side);
  }
  for (const ListedRow& listed : rows) packRecord(*listed.row.record, bytes);
  return QString::fromLatin1(
      QByteArray::fromRawData(bytes.view().data(), static_cast<qsizetype>(bytes.size())).toBase64());
}

/// The input's own record, if the repair did not make this one.
const Record* originalOf(const Record& copy, KeyIndex key, const Dataset& dataset) {
  const auto isIt = [&](const Record* record) {
    return record->file == copy.file && record->line == copy.line && record->interval() == copy.interval() &&
           record->type == copy.type && record->imageSize == copy.imageSize && record->bytes() == copy.bytes();
  };
  std::vector<Records> places{dataset.stored.of(key)};
  for (const Edition& edition : dataset.editions) places.push_back(edition.changes.of(key));
  for (const Records records : places) {
    if (const auto found = std::ranges::find_if(records, isIt); found != records.end()) return *found;
  }
  return dataset.remade->add(copy.header(), copy.bytes());
}

ListedRows unpackRepair(const QJsonObject& job, const Dataset& dataset) {
  const QByteArray packed = QByteArray::fromBase64(job["rows"].toString().toLatin1());
  const std::string_view bytes(packed.constData(), static_cast<std::size_t>(packed.size()));
  ListedRows rows(indexFrom(job["rowCount"], bytes.size() / repairHeadSize + 1));
  RecordUnpacker records(bytes.substr(rows.size() * repairHeadSize), dataset);
  RecordArena copies;
  for (const char* head = bytes.data(); ListedRow & listed : rows) {
    const Interval interval{{Day(0), qFromLittleEndian<std::int64_t>(head)},
                            {Day(0), qFromLittleEndian<std::int64_t>(head + 8)}};
    const auto key = qFromLittleEndian<KeyIndex>(head + 16);
    const Record& copy = *records.next(qFromLittleEndian<std::uint32_t>(head + 20), copies);
    requireSound(key < dataset.keyCount() && copy.file < dataset.files.size() &&
                 isStorable(interval, dataset.conventions) &&
                 dataset.schema.sameKey(dataset.keys[key]->image(), copy.image()));
    listed = {{originalOf(copy, key, dataset), interval}, key, static_cast<Side>(head[24])};
    head += repairHeadSize;
  }
  return rows;
}

ArrivedChanges findArrived(const QJsonArray& places, Day day, const Dataset& dataset) {
  std::set<std::pair<qint64, qint64>> wanted;
  for (qsizetype at = 0; at + 1 < places.size(); at += 2)
    wanted.emplace(places[at].toInteger(), places[at + 1].toInteger());
  ArrivedChanges arrived;
  const auto consider = [&](const Record* change) {
    if (change->day() == day && wanted.contains({change->file, change->line})) arrived.push_back(change);
  };
  for (const auto& file : dataset.files) {
    if (!file->days.contains(day)) continue;
    std::ranges::for_each(file->entries, consider, &KeyedEntry::record);
    std::ranges::for_each(file->keyless, consider);
  }
  std::ranges::sort(arrived);
  return arrived;
}

QJsonObject jsonOf(const Job& job) {
  QJsonObject json{{"kind", jobKinds[static_cast<int>(job.kind)]},
                   {"day", job.day.number()},
                   {"edition", static_cast<qint64>(job.edition)},
                   {"run", static_cast<qint64>(job.run)}};
  if (job.isReplay) json["replay"] = true;
  if (!job.rules.isCorrect()) json["mistakes"] = job.rules.names();
  if (job.arrived) {
    QJsonArray places;
    for (const Record* change : *job.arrived) places << qint64{change->file} << qint64{change->line};
    json["arrived"] = places;
  }
  if (job.repair) {
    json["rowCount"] = std::ssize(*job.repair) * qint64{1};
    json["rows"] = packRepair(*job.repair);
  }
  return json;
}

Job jobFrom(const QJsonObject& json, const Dataset& dataset) {
  Job job{static_cast<JobKind>(indexFrom(jobKinds.indexOf(json["kind"].toString()), jobKinds.size())),
          plausibleDayFrom(json["day"].toInt() + 1) - 1, indexFrom(json["edition"], dataset.editions.size()),
          indexFrom(json["run"], 1'000'000), json["replay"].toBool()};
  const QStringList mistakes = json["mistakes"].toString().split(", ");
  for (const MistakeInfo& info : allMistakes()) {
    if (mistakes.contains(info.name)) job.rules.add(info.kind);
  }
  if (json.contains("arrived"))
    job.arrived = std::make_shared<const ArrivedChanges>(findArrived(json["arrived"].toArray(), job.day, dataset));
  if (job.kind == JobKind::Repair) job.repair = std::make_shared<const ListedRows>(unpackRepair(json, dataset));
  return job;
}

}  // namespace

QJsonObject planOf(const Workspace& workspace) {
  QJsonArray jobs;
  QJsonArray staleDays;
  QJsonArray mistakes;
  for (const Job& job : workspace.schedule) jobs << jsonOf(job);
  for (const Day day : workspace.staleDays) staleDays << day.number();
  for (const Mistake& mistake : workspace.mistakes) mistakes << toText(mistake);
  return {{"jobs", jobs}, {"staleDays", staleDays}, {"mistakes", mistakes}};
}

void adoptPlan(const QJsonObject& plan, Workspace& workspace) {
  for (const auto& job : plan["jobs"].toArray())
    workspace.schedule.push_back(jobFrom(job.toObject(), *workspace.dataset));
  for (const auto& day : plan["staleDays"].toArray()) workspace.staleDays.insert(plausibleDayFrom(day));
  workspace.mistakes = parseMistakes(plan["mistakes"].toVariant().toStringList());
  const Schedule& jobs = workspace.schedule;
  requireSound(!jobs.empty() && jobs.front().kind <= JobKind::Load && jobs.front().run == 0 && !jobs.front().isReplay);
}

}  // namespace zl
