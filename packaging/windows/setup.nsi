; A per-user installer. installer.py defines PROGRAM, ICON, VERSION and OUT.
; Campaigns are never in the program's folder, and only our own files are removed from it.
Unicode true
; The official NSIS has only 32-bit stubs, and a Wine without i386 runs only 64-bit ones.
; Either installs the same 64-bit program.
!if /FileExists "${NSISDIR}\Stubs\lzma_solid-amd64-unicode"
  Target amd64-unicode
!else
  Target x86-unicode
!endif
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma

!define NAME "GM Tracker"
!define CLASSES "Software\Classes"
!define TYPE "GMTracker.Campaign"
!define LISTED "Software\Microsoft\Windows\CurrentVersion\Uninstall\gm-tracker"

Name "${NAME}"
OutFile "${OUT}"
InstallDir "$LOCALAPPDATA\Programs\${NAME}"
InstallDirRegKey HKCU "${LISTED}" InstallLocation

!include MUI2.nsh
!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_FINISHPAGE_RUN "$INSTDIR\gm-tracker.exe"
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!define MUI_UNCONFIRMPAGE_TEXT_TOP "$(KEPT)"
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE French

LangString CAMPAIGN ${LANG_ENGLISH} "${NAME} campaign"
LangString CAMPAIGN ${LANG_FRENCH} "Campagne ${NAME}"
LangString RUNNING ${LANG_ENGLISH} "${NAME} is open. Close it, then try again."
LangString RUNNING ${LANG_FRENCH} "${NAME} est ouvert. Fermez-le, puis réessayez."
LangString KEPT ${LANG_ENGLISH} "${NAME} will be removed. Your campaigns and their backups stay."
LangString KEPT ${LANG_FRENCH} "${NAME} va être supprimé. Vos campagnes et leurs sauvegardes restent."

; A running program cannot be opened for writing, and half of it must not be removed.
!macro REQUIRE_CLOSED EXE
  ${DoWhile} ${FileExists} "$INSTDIR\${EXE}"
    ClearErrors
    FileOpen $0 "$INSTDIR\${EXE}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(RUNNING)" /SD IDCANCEL IDCANCEL`
      Abort
    ${EndIf}
  ${Loop}
!macroend

!macro REMOVE_PROGRAM
  !insertmacro REQUIRE_CLOSED gm-tracker.exe
  !insertmacro REQUIRE_CLOSED gm-tracker-cli.exe
  ${If} ${FileExists} "$INSTDIR\gm-tracker.exe"
    RMDir /r "$INSTDIR\_internal"
    RMDir /r "$INSTDIR\licences"
    Delete "$INSTDIR\gm-tracker.exe"
    Delete "$INSTDIR\gm-tracker-cli.exe"
  ${EndIf}
!macroend

!macro TELL_EXPLORER
  System::Call 'shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)'
!macroend

Section
  ; An earlier version's libraries must not be left to mix with these.
  !insertmacro REMOVE_PROGRAM
  SetOutPath "$INSTDIR"
  File /r "${PROGRAM}\*"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  CreateShortcut "$SMPROGRAMS\${NAME}.lnk" "$INSTDIR\gm-tracker.exe"

  WriteRegStr HKCU "${CLASSES}\.gmtracker" "" "${TYPE}"
  WriteRegStr HKCU "${CLASSES}\${TYPE}" "" "$(CAMPAIGN)"
  WriteRegStr HKCU "${CLASSES}\${TYPE}\DefaultIcon" "" "$INSTDIR\gm-tracker.exe,0"
  WriteRegStr HKCU "${CLASSES}\${TYPE}\shell\open\command" "" '"$INSTDIR\gm-tracker.exe" "%1"'
  !insertmacro TELL_EXPLORER

  WriteRegStr HKCU "${LISTED}" DisplayName "${NAME}"
  WriteRegStr HKCU "${LISTED}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${LISTED}" DisplayIcon "$INSTDIR\gm-tracker.exe"
  WriteRegStr HKCU "${LISTED}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${LISTED}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegDWORD HKCU "${LISTED}" NoModify 1
  WriteRegDWORD HKCU "${LISTED}" NoRepair 1
SectionEnd

Section Uninstall
  !insertmacro REMOVE_PROGRAM
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\${NAME}.lnk"
  DeleteRegKey HKCU "${CLASSES}\.gmtracker"
  DeleteRegKey HKCU "${CLASSES}\${TYPE}"
  DeleteRegKey HKCU "${LISTED}"
  !insertmacro TELL_EXPLORER
SectionEnd
