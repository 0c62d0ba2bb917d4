heat_template_version: 2018-08-31
parameters:
  size: {type: number, default: 1}
  colour: {type: string, default: red}
outputs:
  size: {value: {get_param: size}}
