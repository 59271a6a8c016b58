<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-gm-tracker">
    <comment>GM Tracker campaign</comment>
    <comment xml:lang="fr">Campagne de GM Tracker</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="gm-tracker"/>
    <glob pattern="*.gmtracker"/>
  </mime-type>
</mime-info>
