; Taking an installed mjcalc away, for an upgrade and for the uninstaller.

!include LogicLib.nsh

!define EXIT_STILL_RUNNING 3
!define SHARING_VIOLATION 32

; Windows refuses write access to a running program, and nothing is written here. Sets $1 if so.
!macro NoteIfRunning program
    StrCpy $0 "${program}"
    System::Call 'kernel32::CreateFileW(w r0, i 0x40000000, i 7, p 0, i 3, i 0, p 0) p .r0 ?e'
    Pop $2
    ${If} $0 P<> -1
        System::Call 'kernel32::CloseHandle(p r0)'
    ${ElseIf} $2 = ${SHARING_VIOLATION}
        StrCpy $1 "running"
    ${EndIf}
!macroend

!macro WaitUntilClosed folder
    ${Do}
        StrCpy $1 ""
        !insertmacro NoteIfRunning "${folder}\mjcalc.exe"
        !insertmacro NoteIfRunning "${folder}\mjcalc-cli.exe"
        ${If} $1 == ""
            ${Break}
        ${EndIf}
        ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION \
            "mjcalc が起動しています。$\nmjcalc のウィンドウを閉じてから「再試行」を押してください。" \
            /SD IDCANCEL IDCANCEL`
            SetErrorLevel ${EXIT_STILL_RUNNING}
            Quit
        ${EndIf}
    ${Loop}
!macroend

; Removes only what that installation listed: the folder may also hold a ledger, or anything else.
; The list names files, then folders from the deepest up. RMDir leaves one that is not empty.
; This is a function because a section would redraw its progress bar after every step of the loop.
!macro DefineRemoveInstalled prefix
Function ${prefix}RemoveInstalled
    Pop $R0
    ClearErrors
    FileOpen $0 "$R0\${FILES_FOLDER}\${FILE_LIST}" r
    ${If} ${Errors}
        Return
    ${EndIf}
    DetailPrint "これまでのプログラムを削除しています..."
    SetDetailsPrint none
    ${Do}
        FileReadUTF16LE $0 $1
        StrCpy $1 $1 -2 ; without its CR and LF
        StrCpy $2 $1 1 -1
        ${If} $1 == ""
            ${Break}
        ${ElseIf} $2 == "\"
            RMDir "$R0\$1"
        ${Else}
            Delete "$R0\$1"
        ${EndIf}
    ${Loop}
    FileClose $0
    Delete "$R0\${FILES_FOLDER}\${FILE_LIST}"
    RMDir "$R0\${FILES_FOLDER}"
    Delete "$R0\${UNINSTALLER}"
    SetDetailsPrint both
FunctionEnd
!macroend

!insertmacro DefineRemoveInstalled ""
!insertmacro DefineRemoveInstalled "un."
