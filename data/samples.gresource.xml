<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/">
    <file>samples/arena.navlevel</file>
    <file>samples/blockout.navlevel</file>
    <file>samples/chase.navlevel</file>
    <file>samples/courtyard.navlevel</file>
    <file>samples/fort.navlevel</file>
    <file>samples/harbour.navlevel</file>
    <file>samples/heist.navlevel</file>
    <file>samples/lane.navlevel</file>
    <file>samples/patrol.navlevel</file>
    <file>samples/villa.navlevel</file>
  </gresource>
</gresources>
