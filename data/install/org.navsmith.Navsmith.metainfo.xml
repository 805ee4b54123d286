<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.navsmith.Navsmith</id>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <name>Navsmith</name>
  <summary>Block out a level and see where characters can go</summary>
  <developer_name>The Navsmith authors</developer_name>
  <description>
    <p>
      Navsmith is a level editor built round its navigation mesh. Block out a level or import one, and the mesh
      follows every wall that you drag and every change to the agent's radius, height, slope and step.
    </p>
    <ul>
      <li>Any spot says why it is not walkable, and any missing path says what would open it</li>
      <li>Agents patrol, jump and climb in the level while you edit it</li>
      <li>A command line bakes and checks levels on a build server</li>
      <li>A small C library loads the result in a game</li>
    </ul>
  </description>
  <launchable type="desktop-id">org.navsmith.Navsmith.desktop</launchable>
  <provides>
    <binary>navsmith</binary>
    <binary>navsmith-cli</binary>
    <library>libnavcore.so.0</library>
    <mediatype>application/x-navlevel</mediatype>
    <mediatype>application/x-navmesh</mediatype>
  </provides>
  <recommends>
    <control>keyboard</control>
    <control>pointing</control>
  </recommends>
  <content_rating type="oars-1.1"/>
</component>
