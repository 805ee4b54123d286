<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/">
    <file>samples/blockout.navlevel</file>
    <file>samples/courtyard.navlevel</file>
    <file>samples/fort.navlevel</file>
  </gresource>
</gresources>
