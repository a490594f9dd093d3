-- A host between two tool servers; the same state graph as gateway.thread.hcl.
-- Size: edit the constants. Check with deadlock detection off.
-- The context always holds plain text, so only its other two labels are stored.
const
  W : 1;
  F : 1;

type
  WebId  : 1..W;
  FileId : 1..F;
  Phase  : enum { FREE, SENT, RUNNING, ANSWERED, FAILED };
  Label  : enum { PLAIN, INJECTED, SECRET };
  Call   : record phase : Phase; payload : Label; end;

var
  web         : array [WebId] of Call;
  files       : array [FileId] of Call;
  hasInjected : boolean;
  hasSecret   : boolean;
  approved    : boolean;

procedure become(var c : Call; phase : Phase; payload : Label);
begin
  c.phase := phase;
  c.payload := payload;
end;

procedure read(var c : Call);
begin
  if c.payload = INJECTED then hasInjected := true;
  elsif c.payload = SECRET then hasSecret := true;
  end;
  become(c, FREE, PLAIN);
end;

startstate begin
  for w : WebId do become(web[w], FREE, PLAIN); end;
  for f : FileId do become(files[f], FREE, PLAIN); end;
  hasInjected := false;
  hasSecret := false;
  approved := false;
end;

rule "Approve" !approved ==>
begin approved := true; end;

rule "Forget" hasInjected | hasSecret ==>
begin hasInjected := false; hasSecret := false; end;

ruleset w : WebId do
  rule "AskWebPlain" approved & !hasSecret & web[w].phase = FREE ==>
  begin approved := false; become(web[w], SENT, PLAIN); end;

  rule "AskWebInjected" approved & !hasSecret & hasInjected & web[w].phase = FREE ==>
  begin approved := false; become(web[w], SENT, INJECTED); end;

  rule "WebStart" web[w].phase = SENT ==>
  begin web[w].phase := RUNNING; end;

  rule "WebAnswer" web[w].phase = RUNNING ==>
  begin web[w].phase := ANSWERED; end;

  rule "WebFail" web[w].phase = RUNNING ==>
  begin become(web[w], FAILED, PLAIN); end;

  rule "Inject" web[w].phase = ANSWERED & web[w].payload = PLAIN ==>
  begin web[w].payload := INJECTED; end;

  rule "ReadWeb" web[w].phase = ANSWERED | web[w].phase = FAILED ==>
  begin read(web[w]); end;
end;

ruleset f : FileId do
  rule "AskFilesPlain" files[f].phase = FREE ==>
  begin become(files[f], SENT, PLAIN); end;

  rule "AskFilesInjected" hasInjected & files[f].phase = FREE ==>
  begin become(files[f], SENT, INJECTED); end;

  rule "AskFilesSecret" hasSecret & files[f].phase = FREE ==>
  begin become(files[f], SENT, SECRET); end;

  rule "FilesStart" files[f].phase = SENT ==>
  begin files[f].phase := RUNNING; end;

  rule "FilesAnswer" files[f].phase = RUNNING ==>
  begin files[f].phase := ANSWERED; end;

  rule "FilesFail" files[f].phase = RUNNING ==>
  begin become(files[f], FAILED, PLAIN); end;

  rule "Disclose" files[f].phase = RUNNING ==>
  begin become(files[f], ANSWERED, SECRET); end;

  rule "ReadFiles" files[f].phase = ANSWERED | files[f].phase = FAILED ==>
  begin read(files[f]); end;

  ruleset w : WebId do
    rule "Obey" hasInjected & web[w].phase = FREE & files[f].payload != SECRET
      & (files[f].phase = ANSWERED | files[f].phase = FAILED) ==>
    begin become(web[w], SENT, files[f].payload); become(files[f], FREE, PLAIN); end;
  end;
end;

invariant "NoSecretOnTheWeb"
  forall w : WebId do web[w].payload != SECRET end;
