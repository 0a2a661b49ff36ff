import { zipSync } from "fflate";

export const zipOf = (files) =>
  Buffer.from(
    zipSync(Object.fromEntries(Object.entries(files).map(([path, text]) => [path, Buffer.from(text)]))),
  );

export const POCKET = `title,url,time_added,tags,status
"Bread, slowly",https://bakery.example/bread,1700000000,food|weekend,unread
Café prices,https://coffee.example/prices,1600000000,,archive
`;

export const POCKET_PAGE = `<!DOCTYPE html>
<html><head><title>Pocket Export</title></head><body>
<h1>Unread</h1>
<ul><li><a href="https://bakery.example/bread" time_added="1700000000" tags="food,weekend">Bread, slowly</a></li></ul>
<h1>Read Archive</h1>
<ul><li><a href="https://coffee.example/prices" time_added="1600000000" tags="">Café prices</a></li></ul>
</body></html>
`;

export const INSTAPAPER = `URL,Title,Selection,Folder,Timestamp,Tags
https://bakery.example/bread,"Bread, slowly",,Unread,1700000000,"[""food"",""weekend""]"
https://coffee.example/prices,Café prices,,Archive,1600000000,[]
`;

export const BOOKMARKS = `<!DOCTYPE NETSCAPE-Bookmark-file-1>
<META HTTP-EQUIV="Content-Type" CONTENT="text/html; charset=UTF-8">
<TITLE>Bookmarks</TITLE>
<H1>Bookmarks</H1>
<DL><p>
  <DT><H3 PERSONAL_TOOLBAR_FOLDER="true">Bookmarks bar</H3>
  <DL><p>
    <DT><H3>Food</H3>
    <DL><p>
      <DT><H3>Weekend</H3>
      <DL><p>
        <DT><A HREF="https://bakery.example/bread" ADD_DATE="1700000000">Bread, slowly</A>
      </DL><p>
    </DL><p>
    <DT><A HREF="https://coffee.example/prices" ADD_DATE="1600000000">Café prices</A>
  </DL><p>
</DL><p>
`;

export const OPML = `<?xml version="1.0" encoding="UTF-8"?>
<opml version="2.0"><head><title>Mine</title></head><body>
  <outline text="Food">
    <outline type="rss" text="Bread &amp; Butter" xmlUrl="https://bakery.example/feed?lang=en&amp;full=1"/>
  </outline>
  <outline type="rss" text="Café" xmlUrl="https://coffee.example/feed"/>
</body></opml>
`;

export const MARKDOWN = `---
title: Lisbon
date: 2024-05-17 09:30
tags: [travel]
---
Take tram 28 early.
`;
