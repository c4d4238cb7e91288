/**
 * Banks, credit unions and account providers that a statement may name without the word "bank", or only by their web
 * address, since the logo is a picture. Each is a name, then its address where that is not the name with ".com".
 */
export const BANKS =
  `Chase; Bank of America; Wells Fargo; Citibank citi.com; U.S. Bank; PNC; Truist; Capital One; TD Bank td.com;
  BMO; Fifth Third 53.com; Citizens Bank; First Citizens Bank firstcitizens.com; M&T Bank mtb.com; Huntington; KeyBank key.com; Ally;
  American Express; Regions; Discover; USAA; Santander santanderbank.com; Flagstar; Zions Bank; First Horizon;
  Western Alliance Bank westernalliancebancorporation.com; Comerica; Webster Bank; East West Bank; Banco Popular popular.com;
  Valley National Bank valley.com; Synovus; Wintrust; Old National; Pinnacle Bank pnfp.com; Frost Bank; Umpqua Bank;
  BOK Financial; Cadence Bank; SouthState southstatebank.com; UMB; Associated Bank; Prosperity Bank prosperitybankusa.com;
  Bank OZK ozk.com; BankUnited; Hancock Whitney; Commerce Bank; FNBO; Texas Capital Bank; Fulton Bank; Arvest;
  Simmons Bank; Ameris Bank; City National Bank cnb.com; Bank of Hawaii boh.com; First Hawaiian Bank fhb.com;
  Cathay Bank; WSFS wsfsbank.com; Eastern Bank; Atlantic Union Bank; WaFd wafdbank.com; Trustmark; Renasant renasantbank.com;
  Banner Bank; WesBanco; Woodforest; MidFirst; FirstBank efirstbank.com; Live Oak Bank; Axos axosbank.com; Seacoast seacoastbank.com;
  Navy Federal navyfederal.org; PenFed penfed.org; BECU becu.org; SchoolsFirst schoolsfirstfcu.org; Golden 1; Alliant alliantcreditunion.org;
  America First Credit Union americafirst.com; Mountain America macu.com; Suncoast Credit Union; RBFCU rbfcu.org;
  VyStar vystarcu.org; Digital Federal Credit Union dcu.org; Patelco patelco.org; Mercury; Bluevine; Novo novo.co; Relay relayfi.com;
  Brex; Ramp; Rho rho.co; Lili lili.co; NorthOne; Grasshopper grasshopper.bank; Chime; SoFi; Varo varomoney.com; Green Dot;
  Citi citicards.com; Synchrony; Barclays; HSBC; NatWest; Lloyds lloydsbank.com; Monzo; Starling starlingbank.com; Revolut; RBC rbcroyalbank.com;
  CIBC; Scotiabank; Desjardins; Westpac; ANZ; DBS; OCBC; UOB; ING; BBVA`
    .split(/;\s+/)
    .map((entry) => {
      const [, name = entry, address] = /^(.*) ([a-z\d]+\.[a-z]+)$/.exec(entry) ?? [];
      return { name, address: address ?? `${name.toLowerCase().replace(/\W/g, '')}.com` };
    });
