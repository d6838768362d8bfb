name: The referee got it wrong
description: A misread tile, a false foul, the wrong player or a wrong count
title: "Wrong ruling: "
labels: [wrong ruling]
body:
  - type: markdown
    attributes:
      value: |
        We have never seen a real box, so your table is our best teacher.

        Open the ruling, the round or the photo in the console, and press **Save a report**. Do it before you stop
        the referee, or the report has only a close-up. You are shown its pictures first, and it holds no names.
        **An issue is public**: attach the file only if you are happy for anyone to see those pictures.
  - type: textarea
    id: report
    attributes:
      label: The report
      description: Drag table-referee-report-….zip here.
    validations:
      required: true
  - type: textarea
    id: truth
    attributes:
      label: What the referee said, and what was really on the table
    validations:
      required: true
  - type: input
    id: table
    attributes:
      label: Your box, camera and light
      placeholder: The Polish box from 2019, a phone above the table, a ceiling lamp
  - type: checkboxes
    id: permission
    attributes:
      label: May we keep it?
      options:
        - label: The report may become one of the project's tests, under the project's licence.
