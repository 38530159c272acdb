<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.zipperlab.ZipperLab</id>
  <name>ZipperLab</name>
  <summary>Inspect, simulate and repair zipper tables</summary>
  <summary xml:lang="zh_CN">查看、模拟并修复拉链表</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-only</project_license>
  <description>
    <p>
      ZipperLab draws the versions of a slowly changing dimension of type 2, and steps through its daily jobs, monthly
      close-outs and reruns. Given a wrong table, it finds the bad partitions and their cause, and writes the corrected
      snapshot. Its lessons are in English and Chinese.
    </p>
  </description>
  <launchable type="desktop-id">org.zipperlab.ZipperLab.desktop</launchable>
  <provides>
    <binary>zipperlab</binary>
    <binary>zipperlab-cli</binary>
    <mediatype>application/x-zipperlab-project</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="@PROJECT_VERSION@" date="@ZIPPERLAB_RELEASED@"/>
  </releases>
</component>
