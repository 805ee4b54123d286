<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-navlevel">
    <comment>Navsmith level</comment>
    <sub-class-of type="application/json"/>
    <icon name="org.navsmith.Navsmith"/>
    <glob pattern="*.navlevel"/>
  </mime-type>
  <mime-type type="application/x-navproject">
    <comment>Navsmith project</comment>
    <sub-class-of type="application/json"/>
    <glob pattern="*.navproject"/>
  </mime-type>
  <mime-type type="application/x-navmesh">
    <comment>Navsmith navigation mesh</comment>
    <icon name="org.navsmith.Navsmith"/>
    <glob pattern="*.navmesh"/>
    <magic>
      <match type="string" offset="0" value="NAVMESH\x1a"/>
    </magic>
  </mime-type>
</mime-info>
