#include "core/project/log/key_replay.h"

#include "core/base/words.h"
#include "core/io/log/server_text.h"
#include "core/model/typed_text.h"

namespace zl {
namespace {

using Effect = ColumnEffect::Kind;

bool fitsIn(int digits, double value) { return QByteArray::number(value, 'g', digits).toDouble() == value; }

/// The server prints six digits of a FLOAT. One that needs them all has most likely been rounded.
bool mayHideDigits(double shown) { return fitsIn(6, shown) && !fitsIn(5, shown); }

bool dependsOnOldType(double shown) {
  return fitsIn(std::numeric_limits<float>::max_digits10, shown) &&
         (static_cast<float>(shown) != shown || mayHideDigits(shown));
}

QString doubtAbout(const ColumnEffect& effect, Field field) {
  QString doubt = say("the log does not say what this ALTER TABLE leaves in column %1.", cited(effect.column.name));
  if (effect.kind == Effect::Widen)
    return doubt + u' ' + say("As a FLOAT, %1 may have had more digits than were printed.", cited(field));
  if (effect.kind != Effect::MayWiden) return doubt;
  return doubt + u' ' +
         say("If it was a FLOAT, %1 gains digits. Give --schema the CREATE TABLE as it was when the log began.",
             cited(field));
}

/// False if the new value cannot be told.
bool appendEffect(ByteSink& out, const ColumnEffect& effect, Field field, Moment now, bool truncatesTimes) {
  using Kind = ColumnDefinition::Kind;
  const ColumnDefinition& column = effect.column;
  if (effect.kind == Effect::Clear || effect.kind == Effect::Copy ||
      (effect.kind == Effect::Fill && field != nullField)) {
    out.append(effect.kind == Effect::Clear ? nullField : field);
    return true;
  }
  if (field == nullField) {
    ColumnDefinition zeroed = column;
    if (effect.kind != Effect::Fill) zeroed.defaultKind = ColumnDefinition::Default::Implicit;
    return appendDefault(out, zeroed, now);
  }
  const auto real = effect.kind == Effect::Widen || effect.kind == Effect::MayWiden ? parseReal(field) : std::nullopt;
  if (real && effect.kind == Effect::Widen) {
    appendFloating(out, static_cast<float>(*real), column);
    return effect.isExact || !mayHideDigits(*real);
  }
  if (real && dependsOnOldType(*real)) return false;
  const bool isTime = column.kind == Kind::Time || column.kind == Kind::DateTime || column.kind == Kind::Timestamp;
  if (const std::size_t point = field.find('.'); isTime && truncatesTimes && point != Field::npos)
    field = field.substr(0, column.scale > 0 ? point + 1 + *column.scale : point);
  std::string scratch;
  return appendAs(out, unquote(field, scratch), column);
}

}  // namespace

QString resumeAfterText(Day day) {
  return say(
      "Stop before it with --until %1, or begin after it with a later dump as --dimension and its day as --loaded-on.",
      day - 1);
}

void KeyReplay::start(Records records) {
  const Inputs& inputs = *scope_->inputs;
  state_ = {inputs.schema.keyCodeOf(records.front()->image())};
  steps_.clear();
  lines_.clear();
  for (const Record* record : records) {
    if (record->type < RecordType::Loaded) {
      // No one else has seen the log's records yet.
      steps_.push_back({const_cast<Record*>(record), &scope_->rowOf(*record)});
      lines_.push_back(record->line);
    } else if (record->interval().contains(inputs.loadedOn) && !inputs.pairing.marksDeleted(record->image())) {
      state_.start = record;
    }
  }
  if (!scope_->log->files.isBinary) output_->repeats += putInLogOrder(steps_);
  if (!steps_.empty() || scope_->log->shardCount == 1) state_.shard = steps_.empty() ? 0 : steps_.front().row->shard;
}

void KeyReplay::run(const LoggedRow* last) {
  // A repeat of a move is no longer among the steps.
  if (last && std::ranges::count(std::span(steps_).subspan(state_.nextStep), last, &KeyStep::row) == 0) return;
  while (state_.nextStep < steps_.size()) {
    const KeyStep& step = steps_[state_.nextStep];
    applyEvents(step.row->turn);
    applyStep(step);
    ++state_.nextStep;
    if (step.row == last) return;
  }
  if (!last) applyEvents(scope_->log->events.size());
}

void KeyReplay::advanceTo(Moment instant) {
  state_.instant = std::max(state_.instant, instant);
  state_.time = std::max(state_.time, clock_->timeAt(state_.instant.micros()));
  if (state_.time < scope_->days.first || !scope_->hasStart || std::exchange(state_.hasStarted, true)) return;
  // A table may be wrong, so the log's own earlier rows outrank it. The dimension outranks both.
  if (state_.row && !scope_->inputs->has(Role::Dimension)) return;
  state_.row = state_.start;
  state_.isExact = state_.start && state_.start->type == RecordType::Loaded;
}

void KeyReplay::applyEvents(std::size_t count) {
  const CapturedLog& log = *scope_->log;
  for (std::size_t& number = state_.nextEvent; number < count; ++number) {
    const TableEvent& event = log.events[number];
    // A row that the log never touches could be in any shard. They are all altered alike, so it follows the first.
    const bool isOurs =
        state_.shard ? event.shard == state_.shard : event.shard == 0 || event.kind == TableEvent::Kind::Empty;
    if (!isOurs || event.kind == TableEvent::Kind::Unknowable) continue;
    advanceTo(event.origin.time);
    if (!state_.row) continue;
    state_.line = std::max(state_.line, scope_->eventLines[number]);
    if (event.kind == TableEvent::Kind::Rewrite) {
      rewrite(number);
      continue;
    }
    if (!state_.shard && scope_->days.contains(state_.time.day())) {
      log.files.refuse(event.origin,
                       say("one shard is emptied here, and nothing says whether %1 %2 was in it. Read each shard with "
                           "its own dimension.",
                           scope_->inputs->schema.keyName(), scope_->inputs->schema.keyText(state_.row->image())));
    }
    if (!state_.isFlagged && state_.time >= scope_->days.first)
      emit(RecordType::Delete, state_.row->image(), event.origin, nullptr);
    state_.row = nullptr;
  }
}

void KeyReplay::rewrite(std::size_t number) {
  const TableEvent& event = scope_->log->events[number];
  const Schema& schema = scope_->inputs->schema;
  std::vector<std::string> fields;
  for (FieldReader reader(state_.row->image()); fields.size() < schema.size();) fields.emplace_back(reader.next());
  for (std::size_t at = 0; at < event.effects.size(); ++at) {
    const ColumnEffect& effect = event.effects[at];
    const auto [column, source] = scope_->effectColumns[number][at];
    if (!column) continue;
    const bool copies = effect.kind == Effect::Copy;
    bytes_.clear();
    image_.clear();
    const bool isKnown = (!copies || source) &&
                         appendEffect(bytes_, effect, copies ? fieldAt(state_.row->image(), *source) : fields[*column],
                                      state_.time, scope_->log->truncatesTimes);
    if (isKnown && (!schema.isKey(*column) || bytes_.view() == fields[*column])) {
      scope_->projection->appendCompared(image_, bytes_.view(), *column);
      fields[*column] = image_.view();
    } else if (scope_->days.contains(state_.time.day())) {
      scope_->log->files.refuse(event.origin,
                                doubtAbout(effect, fields[*column]) + u' ' + resumeAfterText(state_.time.day()));
    }
    state_.isExact = state_.isExact && effect.isExact;
  }
  image_.clear();
  for (const std::string& field : fields) {
    image_.append(field);
    image_.append(',');
  }
  image_.truncate(image_.size() - 1);
  if (image_.view() != state_.row->image())
    state_.row = emit(state_.isFlagged ? RecordType::Delete : RecordType::Update, image_.view(), event.origin, nullptr);
}

void KeyReplay::applyStep(const KeyStep& step) {
  const CapturedLog& log = *scope_->log;
  const Schema& schema = scope_->inputs->schema;
  LoggedRow& row = *step.row;
  const RecordType type = step.record->type;
  const bool isDelete = type == RecordType::Delete;
  advanceTo(row.origin.time);
  const bool counts = scope_->days.contains(state_.time.day());
  if (state_.row && state_.shard != row.shard) {
    // A row that moves between shards may arrive before it leaves.
    if (isDelete) return;
    if (type == RecordType::Update && counts)
      log.files.refuse(row.origin,
                       say("%1 %2 is in two shards. Name the whole key with --key, or read each shard alone.",
                           schema.keyName(), schema.keyText(row.after)));
  }
  const bool arrives = std::exchange(state_.shard, row.shard) != row.shard;
  state_.line = std::max(state_.line, lines_[state_.nextStep]);

  Image image = isDelete ? row.before : row.after;
  const bool isWhole = !isPartial(image);
  if (!isWhole) {
    const bool continues = type == RecordType::Update || isDelete;
    const Image under =
        continues ? (state_.row ? state_.row->image() : Image()) : (step.isHalfOfMove() ? row.before : Image());
    if (!isDelete && counts && log.files.isBinary && (under.empty() || isPartial(under))) {
      log.files.refuse(row.origin, say("this update of %1 %2 logs only the columns that changed, and the row's other "
                                       "values are not known. Give the "
                                       "table as it was before the log with --dimension.",
                                       schema.keyName(), schema.keyText(image)));
    }
    image_.clear();
    appendOverlaid(image_, image, isPartial(under) ? Image() : under, schema.size());
    image = image_.view();
  }
  const std::optional<bool> flag = scope_->hasDeletedFlag ? scope_->flags[&row - log.rows.data()] : std::nullopt;
  state_.isFlagged = flag.value_or(type == RecordType::Update && state_.isFlagged);
  const Record* change =
      emit(state_.isFlagged ? RecordType::Delete : type, image, row.origin, isWhole ? step.record : nullptr);
  if (counts && type != RecordType::Insert && row.hasBefore()) checkBefore(step, *change);
  // A JSON log may repeat an insert from before it began.
  if (counts && type == RecordType::Insert && state_.row && state_.row->type != RecordType::Stored && !arrives &&
      !isDumpedLater() && (log.files.isBinary || change->image() != state_.row->image()))
    keepBefore(state_.row->image(), *change);
  // The other half of the move completes its own image from this one.
  if (isDelete && step.isHalfOfMove() && state_.row && isPartial(row.after)) row.before = change->image();
  state_.isExact = isWhole || (state_.row ? state_.isExact : type == RecordType::Insert && !step.isHalfOfMove());
  state_.row = isDelete ? nullptr : change;
}

/// A dump that is taken in the night has the next day's first changes in it already.
bool KeyReplay::isDumpedLater() const {
  return state_.row == state_.start &&
         std::ranges::any_of(std::span(steps_).subspan(state_.nextStep), [&](const KeyStep& step) {
           return step.row->after == state_.start->image() &&
                  clock_->timeAt(step.row->origin.time.micros()).day() == scope_->days.first;
         });
}

void KeyReplay::checkBefore(const KeyStep& step, const Record& change) {
  const LoggedRow& row = *step.row;
  const Image earlier = state_.row ? state_.row->image() : Image();
  if (state_.row ? !state_.isExact || row.before == earlier || isDumpedLater() : scope_->hasDeletedFlag) return;
  image_.clear();
  FieldReader stated(row.before);
  FieldReader known(earlier);
  FieldReader after(row.after);
  for (std::size_t column = 0; column < scope_->inputs->schema.size(); ++column) {
    const Field field = stated.next();
    const Field was = state_.row ? known.next() : nullField;
    // A JSON log may be silent about a column's new default, or about a value that was NULL.
    const bool mayBeUnsaid = (after.next() == field || step.record->isDelete()) && was == nullField && state_.row &&
                             !scope_->log->files.isBinary;
    image_.appendShort(field == absentField || mayBeUnsaid ? was : field);
    image_.append(',');
  }
  image_.truncate(image_.size() - 1);
  if (!state_.row || image_.view() != earlier) keepBefore(image_.view(), change);
}

void KeyReplay::keepBefore(Image image, const Record& change) {
  bytes_.clear();
  bytes_.append(image);
  const RecordHeader header{{change.start}, scope_->file + 1, change.line,
                            image.size(),   change.extraSize, RecordType::Before};
  bytes_.append(change.extraFields());
  output_->befores.push_back({output_->memory.add(header, bytes_.view()), state_.key});
}

/// `ready` is a record that has this image and origin already.
Record* KeyReplay::emit(RecordType type, Image image, const LogOrigin& origin, Record* ready) {
  const Day day = state_.time.day();
  Record* record = ready;
  if (!ready || origin.time != state_.instant) {
    bytes_.clear();
    bytes_.append(image);
    LogOrigin{state_.time, origin.position, origin.part, origin.transaction}.appendTo(bytes_);
    record =
        output_->memory.add({{}, scope_->file, 0, image.size(), bytes_.size() - image.size(), type}, bytes_.view());
  }
  record->start = scope_->inputs->conventions.isInstant() ? state_.time : Moment(day);
  record->line = state_.line;
  record->type = type;
  record->setDayInUtc(state_.instant.day());
  output_->changes.push_back({record, state_.key});
  if (std::exchange(output_->lastDay, day) != day) output_->days.insert(day);
  return record;
}

}  // namespace zl
