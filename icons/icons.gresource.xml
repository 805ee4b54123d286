<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/navsmith/Navsmith/icons/scalable/actions">
    <file>ns-box-symbolic.svg</file>
    <file>ns-cut-symbolic.svg</file>
    <file>ns-cylinder-symbolic.svg</file>
    <file>ns-doorway-symbolic.svg</file>
    <file>ns-frame-symbolic.svg</file>
    <file>ns-group-symbolic.svg</file>
    <file>ns-hidden-symbolic.svg</file>
    <file>ns-locked-symbolic.svg</file>
    <file>ns-menu-symbolic.svg</file>
    <file>ns-mesh-symbolic.svg</file>
    <file>ns-move-symbolic.svg</file>
    <file>ns-path-symbolic.svg</file>
    <file>ns-ramp-symbolic.svg</file>
    <file>ns-redo-symbolic.svg</file>
    <file>ns-rotate-symbolic.svg</file>
    <file>ns-ruler-symbolic.svg</file>
    <file>ns-scale-symbolic.svg</file>
    <file>ns-select-symbolic.svg</file>
    <file>ns-shown-symbolic.svg</file>
    <file>ns-snap-symbolic.svg</file>
    <file>ns-stairs-symbolic.svg</file>
    <file>ns-subtract-symbolic.svg</file>
    <file>ns-terrain-symbolic.svg</file>
    <file>ns-undo-symbolic.svg</file>
    <file>ns-unlocked-symbolic.svg</file>
    <file>ns-warning-symbolic.svg</file>
  </gresource>
  <gresource prefix="/org/navsmith/Navsmith/icons/scalable/apps">
    <file>org.navsmith.Navsmith.svg</file>
  </gresource>
</gresources>
