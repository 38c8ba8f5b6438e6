; Offers Ahiru in "Open with" and in Settings > Default apps. electron-builder's own associations
; are not used, since they make the app the default, and .ase is also Aseprite's and Adobe's.

!macro offerFor EXTENSION DESCRIPTION
  WriteRegStr SHELL_CONTEXT "Software\Classes\Ahiru.${EXTENSION}" "" "${DESCRIPTION}"
  WriteRegStr SHELL_CONTEXT "Software\Classes\Ahiru.${EXTENSION}\DefaultIcon" "" "$INSTDIR\${APP_EXECUTABLE_FILENAME},0"
  WriteRegStr SHELL_CONTEXT "Software\Classes\Ahiru.${EXTENSION}\shell\open\command" "" '"$INSTDIR\${APP_EXECUTABLE_FILENAME}" "%1"'
  WriteRegStr SHELL_CONTEXT "Software\Classes\.${EXTENSION}\OpenWithProgids" "Ahiru.${EXTENSION}" ""
  WriteRegStr SHELL_CONTEXT "Software\Ahiru\Capabilities\FileAssociations" ".${EXTENSION}" "Ahiru.${EXTENSION}"
!macroend

!macro withdrawFrom EXTENSION
  DeleteRegKey SHELL_CONTEXT "Software\Classes\Ahiru.${EXTENSION}"
  DeleteRegValue SHELL_CONTEXT "Software\Classes\.${EXTENSION}\OpenWithProgids" "Ahiru.${EXTENSION}"
!macroend

!macro tellExplorer
  ; SHCNE_ASSOCCHANGED
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

!macro customInstall
  !insertmacro offerFor "x" "DirectX model"
  !insertmacro offerFor "ase" "3ds Max ASCII scene"
  WriteRegStr SHELL_CONTEXT "Software\Ahiru\Capabilities" "ApplicationName" "Ahiru"
  WriteRegStr SHELL_CONTEXT "Software\Ahiru\Capabilities" "ApplicationDescription" "${APP_DESCRIPTION}"
  WriteRegStr SHELL_CONTEXT "Software\RegisteredApplications" "Ahiru" "Software\Ahiru\Capabilities"

  ; It becomes the default for .x only where no program is.
  Push $0
  ReadRegStr $0 HKCR ".x" ""
  ${If} $0 == ""
    WriteRegStr SHELL_CONTEXT "Software\Classes\.x" "" "Ahiru.x"
  ${EndIf}
  Pop $0
  ClearErrors
  !insertmacro tellExplorer
!macroend

!macro customUnInstall
  !insertmacro withdrawFrom "x"
  !insertmacro withdrawFrom "ase"
  DeleteRegValue SHELL_CONTEXT "Software\RegisteredApplications" "Ahiru"
  DeleteRegKey SHELL_CONTEXT "Software\Ahiru"

  Push $0
  ReadRegStr $0 SHELL_CONTEXT "Software\Classes\.x" ""
  ${If} $0 == "Ahiru.x"
    DeleteRegValue SHELL_CONTEXT "Software\Classes\.x" ""
  ${EndIf}
  Pop $0
  ClearErrors
  !insertmacro tellExplorer
!macroend
