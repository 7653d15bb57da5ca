; Installs for one user, with no administrator. `build` gives VERSION, STAGE, OUT and KILOBYTES.
Target amd64-unicode
SetCompressor zlib
ManifestDPIAware true
RequestExecutionLevel user

Name "rollpress"
OutFile "${OUT}"
InstallDir "$LOCALAPPDATA\Programs\rollpress"
BrandingText "rollpress ${VERSION}"

!define ENTRY "$SMPROGRAMS\rollpress.lnk"
!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\rollpress"
!define PYTHONW "$INSTDIR\python\pythonw.exe"

!include LogicLib.nsh
!include MUI2.nsh
!define MUI_ICON "${STAGE}\icon.ico"
!define MUI_UNICON "${STAGE}\icon.ico"
!define MUI_WELCOMEPAGE_TEXT "rollpress turns your game's text and tables into a book to print and a site to play from.$\r$\n$\r$\nIt is installed for you alone, and needs no administrator."
!define MUI_FINISHPAGE_TEXT "You will find rollpress in the Start menu. It opens in your web browser, and has a Quit button there."
!define MUI_FINISHPAGE_RUN
!define MUI_FINISHPAGE_RUN_TEXT "Open rollpress"
!define MUI_FINISHPAGE_RUN_FUNCTION OpenStudio
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!define MUI_UNCONFIRMPAGE_TEXT_TOP "rollpress will be removed. Your books and their folders are left as they are."
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; Removes the two folders that hold nothing but the program, which cannot be done while it runs.
!macro RemoveProgram
  ${Do}
    Delete "${PYTHONW}"
    ${IfNot} ${FileExists} "${PYTHONW}"
      ${Break}
    ${EndIf}
    ${IfNot} ${Cmd} `MessageBox MB_RETRYCANCEL "rollpress is running. Press Quit on its page in your browser, and try again." /SD IDCANCEL IDRETRY`
      Abort
    ${EndIf}
  ${Loop}
  RMDir /r "$INSTDIR\python"
  RMDir /r "$INSTDIR\licences"
!macroend

Function OpenStudio
  SetOutPath "$PROFILE"
  Exec '"${PYTHONW}" -m rollpress studio'
FunctionEnd

Section
  !insertmacro RemoveProgram
  SetOutPath "$INSTDIR"
  File /r "${STAGE}\*"
  WriteUninstaller "$INSTDIR\uninstall.exe"

  DetailPrint "Listing this computer's fonts, so that the first book does not wait for that"
  ExecWait '"${PYTHONW}" -c "from rollpress.pdf.pango import loading_fault; loading_fault()"'

  SetOutPath "$PROFILE"  ; A shortcut starts in this folder.
  CreateShortcut "${ENTRY}" "${PYTHONW}" "-m rollpress studio" "$INSTDIR\icon.ico"
  WriteRegStr HKCU "${LISTING}" DisplayName "rollpress"
  WriteRegStr HKCU "${LISTING}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${LISTING}" DisplayIcon "$INSTDIR\icon.ico"
  WriteRegStr HKCU "${LISTING}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegDWORD HKCU "${LISTING}" EstimatedSize ${KILOBYTES}
  WriteRegDWORD HKCU "${LISTING}" NoModify 1
  WriteRegDWORD HKCU "${LISTING}" NoRepair 1
SectionEnd

Section Uninstall
  !insertmacro RemoveProgram
  Delete "$INSTDIR\icon.ico"
  Delete "$INSTDIR\rollpress.cmd"
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"  ; It stays if the user has put anything there.
  Delete "${ENTRY}"
  DeleteRegKey HKCU "${LISTING}"
SectionEnd
