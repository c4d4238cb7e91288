import { fold } from './fold.ts';

/** English, French, German, Spanish, Italian, Portuguese, Dutch, Nordic, Polish, Malay, Turkish and Russian. */
const NAMES = [
  'jan january janv janvier januar janner ene enero gen gennaio janeiro januari sty stycznia ocak января янв',
  'feb february fev fevr fevrier februar febrero febbraio fevereiro februari lut lutego subat февраля фев',
  'mar march mars marz mrz maerz marzo marco maart mrt marts marca maret mac mart марта мар',
  'apr april avr avril abr abril aprile kwi kwietnia nisan апреля апр',
  'may mai mayo mag maggio maio mei maj maja mayis мая',
  'jun june juin juni junio giu giugno junho cze czerwca haziran июня июн',
  'jul july juil juill juillet juli julio lug luglio julho lip lipca julai temmuz июля июл',
  'aug august aou aout ago agosto augustus augusti sie sierpnia agu agt agustus ogos agustos августа авг',
  'sep sept september septembre septiembre set settembre setembro wrz wrzesnia eylul сентября сен',
  'oct october octobre okt oktober octubre ott ottobre out outubro paz pazdziernika ekim октября окт',
  'nov november novembre noviembre novembro lis listopada kasim ноября ноя',
  'dec december decembre dez dezember dic diciembre dicembre dezembro des desember dis disember gru grudnia aralik декабря дек',
];

const MONTHS = new Map(NAMES.flatMap((names, index) => names.split(' ').map((name) => [name, index + 1] as const)));

/** From 1 to 12, or 0 for a word that names no month. */
export function monthNamed(word: string): number {
  if (word.length < 3 || word.length > 13) return 0;
  return MONTHS.get(fold(word).replace(/^\(|[.,]+$/g, '')) ?? 0;
}
