<?xml version="1.0" encoding="UTF-8"?>
<!-- By content alone: .ase is also Aseprite's and Adobe's extension, and .x that of linker scripts. -->
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="model/x-directx">
    <comment>DirectX model</comment>
    <icon name="ahiru"/>
    <magic priority="60">
      <match type="string" offset="0:3" value="xof 03"/>
    </magic>
  </mime-type>
  <mime-type type="model/x-3dsmax-ase">
    <comment>3ds Max ASCII scene</comment>
    <icon name="ahiru"/>
    <sub-class-of type="text/plain"/>
    <magic priority="60">
      <match type="string" offset="0:16" value="*3DSMAX_ASCIIEXPORT"/>
    </magic>
  </mime-type>
</mime-info>
