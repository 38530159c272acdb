<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-zipperlab-project">
    <comment>ZipperLab project</comment>
    <comment xml:lang="zh_CN">ZipperLab 项目</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="zipperlab"/>
    <glob pattern="*.zlab"/>
    <magic priority="70">
      <match type="string" offset="0" value="SQLite format 3">
        <match type="string" offset="68" value="ZLAB"/>
      </match>
    </magic>
  </mime-type>
</mime-info>
