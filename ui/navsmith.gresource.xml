<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/navsmith/Navsmith">
    <file>style.css</file>
    <file>panels/name-item.ui</file>
    <file>panels/navigation-panel.ui</file>
    <file>panels/setting-row.ui</file>
    <file>panels/status-bar.ui</file>
    <file>shaders/backdrop.frag</file>
    <file>shaders/backdrop.vert</file>
    <file>shaders/common.glsl</file>
    <file>shaders/flat.frag</file>
    <file>shaders/geometry.frag</file>
    <file>shaders/geometry.vert</file>
    <file>shaders/line.frag</file>
    <file>shaders/line.vert</file>
    <file>shaders/outline.frag</file>
    <file>shaders/outline.vert</file>
    <file>shaders/surface.frag</file>
    <file>shaders/surface.vert</file>
    <file>viewport/viewport-pane.ui</file>
    <file>window/window.ui</file>
  </gresource>
</gresources>
