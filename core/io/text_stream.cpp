#include "core/io/text_stream.h"

#include <QFileInfo>

#include "core/base/error.h"
#include "core/base/words.h"

namespace zl {

TextStream::TextStream(const QString& path, const std::string& encoding) : file_(path) {
  if (!QFileInfo::exists(path)) throw UserError(path, 0, say("there is no such file. Check the path."));
  if (!file_.open(QIODevice::ReadOnly)) {
    throw UserError(path, 0, say("cannot be read (%1). Check the path and its permissions.", file_.errorString()));
  }
  fileSize_ = static_cast<std::size_t>(file_.size());
  const auto marked = QStringConverter::encodingForData(file_.peek(4));
  if (marked == QStringConverter::Utf8) {
    file_.skip(3);
  } else if (marked) {
    decoder_.emplace(*marked);
  } else if (!encoding.empty() && !decoder_.emplace(encoding.c_str()).isValid()) {
    throw UserError(say("--encoding: %1 is not known. Try UTF-8, GB18030 or windows-1252.", cited(encoding)));
  }
}

bool TextStream::readInto(Buffer<char>& text, std::size_t size) {
  const std::size_t before = text.size();
  text.resize(before + size);
  const qint64 count = file_.read(text.data() + before, static_cast<qint64>(size));
  if (count < 0) throw UserError(file_.fileName(), 0, say("reading failed (%1).", file_.errorString()));
  bytesRead_ += static_cast<std::size_t>(count);
  text.resize(before + static_cast<std::size_t>(count));
  if (decoder_) {
    QByteArray utf8 = QString(decoder_->decode(QByteArrayView(text.data() + before, count))).toUtf8();
    if (decoder_->hasError()) utf8.replace("\uFFFD", "\xFF");
    text.resize(before);
    text.insert(text.end(), utf8.cbegin(), utf8.cend());
  }
  return count > 0;
}

}  // namespace zl
