AWSTemplateFormatVersion: "2010-09-09"
Parameters:
  Size: {Type: Number, Default: 12, MinValue: 8, MaxValue: 64}
  Stage: {Type: String, Default: test, AllowedValues: [test, production]}
Conditions:
  IsTest:
    Fn::Equals: [{Ref: Stage}, test]
Resources:
  Secret:
    Type: OS::Heat::RandomString
    Properties:
      length: {Ref: Size}
  Banner:
    Type: OS::Heat::Value
    Condition: IsTest
    DependsOn: Secret
    Properties:
      value:
        Fn::Join: [" ", [{Ref: Stage}, {"Fn::GetAtt": [Secret, value]}]]
Outputs:
  Text:
    Value: {"Fn::GetAtt": [Banner, value]}
