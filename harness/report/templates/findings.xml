<?xml version="1.0" encoding="UTF-8"?>
<testsuites tests="{{tests}}" failures="{{failures}}">
<testsuite name="worldbench {{command}}" tests="{{tests}}" failures="{{failures}}" errors="0" skipped="{{undecided}}">
{{#cases}}
<testcase classname="worldbench.{{command}}" name="{{id}}">
{{#fails}}
<failure message="{{text}}"/>
{{/fails}}
{{#skipped}}
<skipped message="{{text}}"/>
{{/skipped}}
<system-out>{{text}}</system-out>
</testcase>
{{/cases}}
</testsuite>
</testsuites>
