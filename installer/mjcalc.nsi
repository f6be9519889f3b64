; scripts/windows/packing.py defines VERSION, VERSION_NUMBERS, ICON, PAYLOAD, FILES_FOLDER,
; FILE_LIST, SIZE_KB and OUT_FILE.

Target amd64-unicode
SetCompressor /SOLID lzma
SetCompressorDictSize 32
RequestExecutionLevel user
ManifestDPIAware true
AllowSkipFiles off

!include MUI2.nsh
!include WinVer.nsh
!include WordFunc.nsh

!define ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\mjcalc"
!define UNINSTALLER "mjcalc-uninstall.exe"
!define OLDEST_WINDOWS_BUILD 17763 ; Windows 10 1809, which Qt needs

Name "mjcalc"
OutFile "${OUT_FILE}"
BrandingText "mjcalc ${VERSION}"
InstallDir "$LOCALAPPDATA\Programs\mjcalc"
InstallDirRegKey HKCU "${ENTRY}" "InstallLocation"

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_WELCOMEFINISHPAGE_BITMAP "side.bmp"
!define MUI_WELCOMEPAGE_TEXT "雀荘のフロント用アプリ mjcalc ${VERSION} をインストールします。$\n$\n\
    管理者の権限もネット接続も要りません。$\n$\n\
    すでにお使いの場合は、このバージョンに入れ替えます。台帳とバックアップはそのまま残ります。$\n$\n$_CLICK"
!define MUI_FINISHPAGE_TEXT "mjcalc をインストールしました。$\n$\n\
    デスクトップかスタートメニューの「mjcalc」から起動できます。"
!define MUI_FINISHPAGE_RUN "$INSTDIR\mjcalc.exe"
!define MUI_FINISHPAGE_RUN_TEXT "mjcalc を起動する(&R)"
!define MUI_FINISHPAGE_LINK "ライセンス（Qt などの同梱ソフトウェア）"
!define MUI_FINISHPAGE_LINK_LOCATION "$INSTDIR\${FILES_FOLDER}\licenses\NOTICE.txt"
!define MUI_FINISHPAGE_NOREBOOTSUPPORT
!define MUI_UNCONFIRMPAGE_TEXT_TOP "mjcalc をアンインストールします。台帳とバックアップは削除しません。"

!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE Japanese

VIProductVersion "${VERSION_NUMBERS}"
VIAddVersionKey /LANG=${LANG_JAPANESE} CompanyName "The mjcalc authors"
VIAddVersionKey /LANG=${LANG_JAPANESE} FileDescription "mjcalc セットアップ"
VIAddVersionKey /LANG=${LANG_JAPANESE} FileVersion "${VERSION}"
VIAddVersionKey /LANG=${LANG_JAPANESE} LegalCopyright "Copyright (c) 2026 The mjcalc authors"
VIAddVersionKey /LANG=${LANG_JAPANESE} ProductName "mjcalc"
VIAddVersionKey /LANG=${LANG_JAPANESE} ProductVersion "${VERSION}"

!include removal.nsh

Var Earlier

; NSIS itself passes over a /D= that is quoted or unusable, and would install somewhere else.
Function TakeFolderFromCommandLine
    System::Call 'kernel32::GetCommandLineW() w .r0'
    ClearErrors
    ${WordFind} $0 "/D=" "E+1}" $0
    ${IfNot} ${Errors}
        ${WordReplace} $0 '"' "" "+" $0
        System::Call 'kernel32::GetFullPathNameW(w r0, i ${NSIS_MAX_STRLEN}, w .r1, p 0) i .r2'
        ${If} $2 > 0
            StrCpy $INSTDIR $1
        ${EndIf}
    ${EndIf}
FunctionEnd

Function .onInit
    Call TakeFolderFromCommandLine
    ${IfNot} ${AtLeastBuild} ${OLDEST_WINDOWS_BUILD}
        MessageBox MB_ICONSTOP "mjcalc には Windows 10（1809 以降）か Windows 11 が必要です。" /SD IDOK
        Abort
    ${EndIf}
FunctionEnd

Section
    ReadRegStr $Earlier HKCU "${ENTRY}" "InstallLocation"
    ${If} $Earlier == ""
        StrCpy $Earlier $INSTDIR
    ${EndIf}
    !insertmacro WaitUntilClosed $Earlier
    !insertmacro WaitUntilClosed $INSTDIR

    ; Before anything is removed, so that a wrong folder leaves the earlier version working.
    CreateDirectory $INSTDIR
    ClearErrors
    GetTempFileName $0 $INSTDIR
    ${If} ${Errors}
        MessageBox MB_ICONSTOP "このフォルダには書き込めません。別のフォルダを選んでください。$\n$INSTDIR" /SD IDOK
        SetErrorLevel 2
        Quit
    ${EndIf}
    Delete $0

    Push $Earlier
    Call RemoveInstalled
    Push $INSTDIR
    Call RemoveInstalled
    ${If} $Earlier != $INSTDIR
        RMDir $Earlier
    ${EndIf}

    ; The list and the uninstaller come first and the programs last, so an interrupted
    ; installation can be removed or repeated, and cannot be started.
    SetOutPath "$INSTDIR\${FILES_FOLDER}"
    File "${PAYLOAD}/${FILES_FOLDER}/${FILE_LIST}"
    WriteUninstaller "$INSTDIR\${UNINSTALLER}"
    WriteRegStr HKCU "${ENTRY}" "DisplayName" "mjcalc"
    WriteRegStr HKCU "${ENTRY}" "DisplayVersion" "${VERSION}"
    WriteRegStr HKCU "${ENTRY}" "DisplayIcon" "$INSTDIR\mjcalc.exe"
    WriteRegStr HKCU "${ENTRY}" "Publisher" "The mjcalc authors"
    WriteRegStr HKCU "${ENTRY}" "InstallLocation" $INSTDIR
    WriteRegStr HKCU "${ENTRY}" "UninstallString" '"$INSTDIR\${UNINSTALLER}"'
    WriteRegStr HKCU "${ENTRY}" "QuietUninstallString" '"$INSTDIR\${UNINSTALLER}" /S'
    WriteRegDWORD HKCU "${ENTRY}" "EstimatedSize" ${SIZE_KB}
    WriteRegDWORD HKCU "${ENTRY}" "NoModify" 1
    WriteRegDWORD HKCU "${ENTRY}" "NoRepair" 1
    SetDetailsPrint textonly
    File /r /x "${FILE_LIST}" "${PAYLOAD}/${FILES_FOLDER}/*"
    SetOutPath $INSTDIR
    File "${PAYLOAD}/*.exe"

    CreateShortcut "$SMPROGRAMS\mjcalc.lnk" "$INSTDIR\mjcalc.exe"
    CreateShortcut "$DESKTOP\mjcalc.lnk" "$INSTDIR\mjcalc.exe"
SectionEnd

Section Uninstall
    !insertmacro WaitUntilClosed $INSTDIR
    Push $INSTDIR
    Call un.RemoveInstalled
    RMDir $INSTDIR

    ReadRegStr $0 HKCU "${ENTRY}" "InstallLocation"
    ${If} $0 == $INSTDIR
        Delete "$SMPROGRAMS\mjcalc.lnk"
        Delete "$DESKTOP\mjcalc.lnk"
        DeleteRegKey HKCU "${ENTRY}"
    ${EndIf}
SectionEnd
