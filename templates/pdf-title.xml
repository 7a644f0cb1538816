{{! The PDF's title block. Elements: title, subtitle, line and notice. }}
<title>{{title}}</title>
<line>
  {{date}}
  {{#author}} · {{author}}{{/author}}
  {{#commit}} · commit {{commit}}{{/commit}}
  {{#run_id}} · run {{run_id}}{{/run_id}}
  {{#labels}} · {{key}} {{value}}{{/labels}}
  · {{status}}
</line>
<notice>{{notice}}</notice>
