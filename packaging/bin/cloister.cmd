@echo off
rem Runs Cloister on Windows with the user's own Java: the window, given no arguments. It has never been run on Windows.
setlocal DisableDelayedExpansion
rem Or a java.exe in the current folder, which may be synced, would be run first.
set "NoDefaultCurrentDirectoryInExePath=1"
set "CLOISTER_LIB=%~dp0..\lib\cloister"

set "CLOISTER_JAVA=%JAVA_HOME%\bin\java"
if defined JAVA_HOME call :check && goto :found
set "CLOISTER_JAVA=java"
call :check && goto :found
echo cloister: no Java @JDK_VERSION@ found. Install a JDK @JDK_VERSION@ or later, such as Temurin, and set JAVA_HOME to it. 1>&2
exit /b 1

:found
if "%~1"=="" goto :window
"%CLOISTER_JAVA%.exe" "@%CLOISTER_LIB%\jvm.options" %CLOISTER_JAVA_OPTS% -jar "%CLOISTER_LIB%\cloister.jar" %*
exit /b %ERRORLEVEL%

:window
start "" "%CLOISTER_JAVA%w.exe" "@%CLOISTER_LIB%\jvm.options" %CLOISTER_JAVA_OPTS% -cp "%CLOISTER_LIB%\desktop\cloister-desktop.jar;%CLOISTER_LIB%\javafx\win\*" org.cloister.desktop.Main
exit /b

rem Succeeds if that Java is new enough. It answers like: openjdk full version "25.0.3+9"
:check
set "CLOISTER_FOUND=0"
for /f "tokens=2,4 delims=.+- " %%a in ('call "%CLOISTER_JAVA%.exe" -fullversion 2^>^&1') do if "%%a"=="full" set "CLOISTER_FOUND=%%~b"
if %CLOISTER_FOUND% geq @JDK_VERSION@ exit /b 0
exit /b 1
